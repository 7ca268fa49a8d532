package route

import (
	"context"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// runUp returns the nodes from which the clock runs, and those that their run-ups were searched from.
// Time before a timer's start is free, so they are the best ways through that.
func (s *searcher) runUp(ctx context.Context) (launches, windUps []*node) {
	standing := []*node{s.root(s.graph.start)}
	if !s.task.timed() {
		return standing, nil
	}
	if !s.task.Fixed {
		standing = append(standing, s.runUpStarts(standing[0])...)
	}
	for _, windUps := range [...][]*node{s.lap(ctx, standing), standing} {
		if launches = s.launch(ctx, windUps, s.task.Tuning.FirstWidth); launches != nil {
			return launches, windUps
		}
	}
	return standing[:1], standing
}

// launch returns the best nodes just after the timer's start that a beam finds from some seeds.
func (s *searcher) launch(ctx context.Context, seeds []*node, width int) []*node {
	if seeds == nil {
		return nil
	}
	defer s.book(runUpStage)
	var launches beam.Queue[*node]
	b, latest := s.newBeam(runUp, width, seeds), int32(0)
	b.Admit = func(n *node) bool {
		if n.Started > 0 {
			n.label.Cost = float32(-n.Score) + tuned.RunUpCost*s.seconds(n.Started)
			launches.Add(&n.label, n)
		}
		return n.Started == 0
	}
	for _, seed := range seeds {
		latest = max(latest, seed.label.Round)
	}
	usual, longest := latest+s.rounds(s.task.Tuning.RunUpTime), latest+s.rounds(tuned.LongestWayToStart)
	for ctx.Err() == nil && !b.Done() && b.Round() < longest && (b.Round() < usual || len(launches) < width) {
		b.Advance(width)
	}
	return launches.Spread(2*width, beam.Crowding{Niche: tuned.LaunchCrowding})
}

// lap returns some fast nodes that a machine gets to by hopping about near the button, or nil if hops gather no speed.
func (s *searcher) lap(ctx context.Context, roots []*node) (fast []*node) {
	pace := s.surveyor.pace
	if s.graph.rules.Keyed || s.task.Chance != nil || s.task.Known != nil && s.task.Known.Inputs != nil || !s.task.Tuning.Laps || !pace.Taps && (!pace.Uncapped || !pace.Jumps) {
		return nil
	}
	defer s.book(runUpStage)
	b := s.newBeam(laps, s.task.Tuning.FirstWidth, roots)
	b.Admit = func(*node) bool { return true }
	// A narrow beam gathers the speed, and a wider one spreads out with it.
	for left := s.rounds(tuned.LapTime); left > 0 && ctx.Err() == nil && !b.Done(); left-- {
		width := tuned.LapWidth
		if left < s.rounds(tuned.LapSpreadTime) {
			width = max(s.task.Tuning.FirstWidth, width)
		}
		if expanded := b.Advance(width); left < s.rounds(tuned.LapSpreadTime)/3 {
			fast = append(fast, expanded...)
		}
	}
	return fast
}

// runUpStarts returns some nodes from which it is a plain walk to the start button:
// in each direction the farthest, and one about half as far.
func (s *searcher) runUpStarts(first *node) (roots []*node) {
	const directions = tuned.RunUps / 2
	guide, centre := s.graph.guides[0], s.task.Checkpoints[0].Place.Centre()
	var chosen [2 * directions]struct {
		at       physics.Vec3
		distance float32
	}
	for _, at := range s.graph.field.Floors(centre, tuned.RunUpReach) {
		away := geom.Level(at.Sub(centre))
		slot := 2 * (int(away.Angle()) * directions / physics.FullTurn)
		if away.Length() > tuned.RunUpReach/2 {
			slot++
		}
		if away.Length() > chosen[slot].distance && isWalk(guide, at) {
			chosen[slot].at, chosen[slot].distance = at, away.Length()
		}
	}
	for _, c := range chosen {
		body := s.task.Game.Body()
		origin := c.at.Add(physics.Vec3{Z: body.DuckDrop() + body.Clearance})
		if c.distance == 0 || s.graph.rules.Game.Level.World().Inside(world.Standing, origin) {
			continue
		}
		if root := s.standAt(origin, first); root != nil && root.stop.OnGround && root.Leg == 0 {
			roots = append(roots, root)
		}
	}
	return roots
}

// standAt returns a node at rest at an origin, or nil. Where a run must begin at its start, the player walks there.
func (s *searcher) standAt(origin physics.Vec3, first *node) *node {
	if !s.task.Walks {
		return s.root(plan.Start{Origin: origin})
	}
	seconds := origin.Sub(first.At).Length()/s.surveyor.pace.Run + tuned.RestDelay
	return s.workers[0].extend(first, pilot.Move{Action: pilot.Halt, Target: origin, Wait: uint16(min(s.frames(seconds), s.frames(pilot.LongestFlight)))})
}

// isWalk reports whether a guide's way from a point is short, and stays on about one level.
func isWalk(guide *terrain.Guide, from physics.Vec3) bool {
	const mostRise = 64
	ahead, known := guide.Look(from)
	if !known {
		return false
	}
	length := float32(0)
	for step := range guide.Steps(ahead) {
		length += step.To.Sub(step.From).Length()
		if step.Kind != terrain.Walk || geom.Abs(step.To.Z-from.Z) > mostRise || length > 2*tuned.RunUpReach {
			return false
		}
	}
	return true
}
