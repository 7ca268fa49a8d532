package overbounce

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search/bounce"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/pool"
)

// Survey asks which floors of a map overbounce from one another.
type Survey struct {
	Fall
	// Level has live entities.
	Level *q3.Level
	// Speed is the fastest take-off.
	Speed float64
	crew.Crew
}

// candidate is a drop that overbounces if there is a way down.
type candidate struct {
	upper, lower *floor
	way          bounce.Way
	// length counts the pieces of the fall, which takes these seconds.
	length  int
	seconds float64
}

// The pieces that a survey simulates at effort 1, in all and for each candidate.
const (
	surveyPieces = 4_000_000
	leastPieces  = 30_000
	mostPieces   = 1_000_000
)

// Run tries each candidate, and counts the frames that took. Once ctx ends it skips the rest.
func (s Survey) Run(ctx context.Context) (findings bounce.Findings, frames int64) {
	floors := findFloors(s.Level)
	candidates := s.candidates(ctx, floors)
	findings = bounce.Findings{Pairs: []bounce.Pair{}, Floors: len(floors), Candidates: len(candidates)}
	share := int64(min(max(surveyPieces/max(len(candidates), 1), leastPieces), mostPieces) * s.Effort)
	pairs, simulated := make([]*bounce.Pair, len(candidates)), make([]int64, len(candidates))
	s.Meter.Expect(len(candidates))
	pool.Run(s.Workers, len(candidates), func(_, i int) {
		scout := scout{Survey: s, candidate: candidates[i], sim: s.Level.NewSim(s.Settings)}
		pairs[i] = scout.find(ctx, rand.New(rand.NewPCG(s.Seed, uint64(i))), share)
		simulated[i] = scout.simulated
		s.Meter.Finish(1)
	})
	for i, pair := range pairs {
		if frames += simulated[i]; pair != nil {
			findings.Pairs = append(findings.Pairs, *pair)
		}
	}
	return findings, frames
}

// drift is more than a fall's rounding changes with the height of its floor.
const drift = 0.05

// reach returns how far from a ledge a floor's spot can be after a fall.
func (s Survey) reach(seconds float64) float64 { return s.Speed*seconds + 2*q3.HalfWidth }

// candidates takes floors that are sorted by height.
func (s Survey) candidates(ctx context.Context, floors []*floor) []candidate {
	if len(floors) == 0 {
		return nil
	}
	var curves []*curve
	for _, way := range ways {
		curves = append(curves, s.curve(way, floors[len(floors)-1].height()-floors[0].height()))
	}
	var found []candidate
	for i, upper := range slices.Backward(floors) {
		if len(upper.ledges) == 0 || ctx.Err() != nil {
			continue
		}
		for _, c := range curves {
			level, pieces := upper.height(), 0
			for _, lower := range slices.Backward(floors[:i]) {
				if lower.height() != level {
					level = lower.height()
					_, pieces = c.near(s.Rest(upper.height()-level), drift)
				}
				seconds := float64(pieces) * float64(s.Msec) / 1000 / float64(s.pieces())
				if pieces > 0 && (!lower.allFlagged || !s.Settings.Rules.IsDefrag()) && upper.gap(lower.bounds) <= s.reach(seconds) {
					found = append(found, candidate{upper, lower, c.way, pieces, seconds})
				}
			}
		}
	}
	return found
}
