package luck

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Way is a way of playing a route.
type Way []Step

// Step is a move, and where it should end.
type Step struct {
	pilot.Move
	// End is a point of rest.
	End     physics.Vec3
	Footing pilot.Footing
	Leg     uint8
	Arrives bool
	// A runner who comes with less than LeastSpeed plays Otherwise instead.
	LeastSpeed float32
	Otherwise  *pilot.Move
}

// NewStep returns the step of a move that has led from one stop to another.
func NewStep(m pilot.Move, from, to *pilot.Stop) Step {
	if rise := to.Origin.Z - from.Origin.Z; m.Action == pilot.Hold && !m.Swims && to.Footing == pilot.Held && geom.Abs(rise) > tuned.Near {
		m.Climbs, m.Level = int8(2*num.Bit(rise > 0)-1), to.Origin.Z
	}
	return Step{Move: m, End: to.Rest(), Footing: to.Footing, Leg: to.Leg, Arrives: to.Arrived}
}

// moveAt returns the move for a runner.
func (s *Step) moveAt(at *pilot.Stop) *pilot.Move {
	if at.LevelVelocity().Length() < s.LeastSpeed {
		return s.Otherwise
	}
	return &s.Move
}

func isHop(m *pilot.Move) bool { return m.Timing == pilot.OnWheel && m.Action == pilot.Jump }

// isDone reports whether a runner has done all that the step is for.
func (s *Step) isDone(at *pilot.Stop) bool {
	return at.Arrived || !s.Arrives && at.Leg >= s.Leg && (at.Footing == s.Footing || at.Footing == pilot.Ground && s.Timing == pilot.Chosen && at.Rest().Z > s.End.Z-tuned.Near)
}

// isNear reports whether a runner can go on with the way.
func (s *Step) isNear(at *pilot.Stop) bool {
	off, depth := at.Rest().Sub(s.End), float32(tuned.StrayDepth)
	switch {
	case s.Footing != pilot.Ground:
		depth = tuned.StrayReach
	case s.Aimed:
		depth /= 2
	}
	return at.Arrived || off.Length() < tuned.StrayReach && off.Z > -depth
}
