package luck

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"

	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Varying a step cannot put it on another block. So a stretch is also searched anew, as in a large neighbourhood search.

// Search returns some ways on from a crowd, of which the longest get about as far as some steps do.
type Search func(from []pilot.Stop, along Way) []Detour

// Detour is one of them, and what it is thought to cost in frames.
type Detour struct {
	Way  Way
	Stop *pilot.Stop
	Cost float64
}

// goRound looks for another way round the kth step, in some tries. If it takes one, it returns where that begins.
func (m *mender) goRound(k, tries int) (first int, changed bool) {
	for try := range tries {
		back := tuned.DetourBack - try%tuned.DetourBack
		if m.Thorough && try == 0 {
			// It takes a long stretch to save a whole hop.
			back += int(evaluate.Mix(m.Seed+uint64(k)) % (tuned.LongestDetour - tuned.DetourBack + 1))
		}
		first = m.lookBack(k, back)
		m.playUntil(k + 1 + tuned.DetourAhead)
		if m.adopt(k, m.joins(first, k, m.Search(m.fronts[first], m.way[first:len(m.costs)]))) {
			m.dealAgain(first)
			return first, true
		}
	}
	return k, false
}

// joins returns the most promising patches that leave the way at the first step, and are back on it after the kth.
func (m *mender) joins(first, k int, detours []Detour) (patches []patch) {
	for _, d := range detours {
		old := 0.0
		for j := first; j < len(m.costs); j++ {
			if old += m.costs[j].total / float64(m.Runs); j < k || !m.way[j].endsNear(d.Stop) || d.Cost+m.Price*tuned.UnseenOdds >= old {
				continue
			}
			steps := slices.Concat(d.Way, m.way[j+1:len(m.costs)])
			if len(steps) > len(d.Way) {
				steps[len(d.Way)].follow(d.Stop)
			}
			off := float64(m.way[j].End.Sub(d.Stop.Rest()).Length() / (m.Players[0].Top * m.Players[0].Tau))
			patches = append(patches, patch{first: first, steps: steps, saves: old - d.Cost - off, fresh: len(d.Way)})
		}
	}
	slices.SortStableFunc(patches, func(a, b patch) int { return cmp.Compare(b.saves, a.saves) })
	return patches[:min(len(patches), tuned.Variations)]
}

// endsNear reports whether a runner might go on as from the end of the step.
func (s *Step) endsNear(at *pilot.Stop) bool {
	off := at.Rest().Sub(s.End)
	return s.Arrives == at.Arrived && (s.Arrives || s.Leg == at.Leg && s.Footing == at.Footing && geom.Abs(off.Z) < tuned.Near && off.Length() < tuned.JoinReach)
}
