package route

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// A subgoal is a checkpoint that the task does not ask for, but the way does: a
// button before its door or lift, or a healer before a fall.

// need is the first thing on a graph's way that calls for a subgoal.
type need struct {
	leg int
	at  physics.Vec3
	// mechanism must be set off. Without one, the fall from there does so much damage.
	mechanism *server.Mechanism
	damage    float32
}

// mostSubgoals limits those of one graph, and mostOptions the tries at each.
const mostSubgoals, mostOptions = 24, 3

// addSubgoals adds to a graph's checkpoints until its way needs no more. It returns
// a gate on that way for which no switch can be reached, or nil.
func (s *surveyor) addSubgoals(ctx context.Context, c *graph) (locked *world.Feature) {
	for range mostSubgoals {
		n, found := s.nextNeed(c)
		if !found || ctx.Err() != nil {
			break
		}
		if s.meet(ctx, c, n) {
			continue
		}
		if n.mechanism != nil && c.opens(n.mechanism) {
			return n.mechanism.Feature
		}
		break
	}
	return nil
}

// meet tries the nearest subgoals for a need, and keeps the first that can be done in time.
func (s *surveyor) meet(ctx context.Context, c *graph, n need) bool {
	checkpoints, serves, options := c.rules.Checkpoints, c.serves, s.subgoalsFor(n)
	slices.SortStableFunc(options, func(a, b []rules.Checkpoint) int {
		return cmp.Compare(a[0].Place.Distance(n.at), b[0].Place.Distance(n.at))
	})
	var served *world.Feature
	if n.mechanism != nil {
		served = n.mechanism.Feature
	}
	for _, subgoal := range options[:min(len(options), mostOptions)] {
		for i := range subgoal {
			subgoal[i].Corridor = checkpoints[n.leg].Corridor
		}
		c.rules.Checkpoints = slices.Insert(slices.Clone(checkpoints), n.leg, subgoal...)
		c.serves = slices.Insert(slices.Clone(serves), n.leg, slices.Repeat([]*world.Feature{served}, len(subgoal))...)
		c.guide(ctx)
		if again, found := s.nextNeed(c); c.ahead.Joined && (!found || again.mechanism != n.mechanism || again.leg >= n.leg+len(subgoal) && again.at != n.at) {
			return true
		}
	}
	if c.rules.Checkpoints, c.serves = checkpoints, serves; options != nil {
		c.guide(ctx)
	}
	return false
}

// subgoalsFor lists the ways to meet a need, each as the checkpoints that it takes.
func (s *surveyor) subgoalsFor(n need) (options [][]rules.Checkpoint) {
	if n.mechanism != nil {
		for _, sw := range n.mechanism.Switches {
			options = append(options, []rules.Checkpoint{s.atSwitch(sw)})
		}
		return options
	}
	for _, m := range s.mechanisms {
		switch place := rules.Touching(s.Game.Body(), m.Feature); {
		case m.Overheals && m.Switches != nil && !m.Switches[0].ByUse:
			options = append(options, []rules.Checkpoint{{Visit: rules.Overheal, Place: rules.Touching(s.Game.Body(), m.Switches[0].Feature)}})
		case m.Overheals && m.Switches != nil:
			options = append(options, []rules.Checkpoint{s.atSwitch(m.Switches[0]), {Visit: rules.Overheal, Place: place}})
		case m.Overheals:
			options = append(options, []rules.Checkpoint{{Visit: rules.Overheal, Place: place}})
		case m.Heals && n.damage < server.FullHealth:
			options = append(options, []rules.Checkpoint{{Visit: rules.Heal, Place: place}})
		}
	}
	return options
}

func (s *surveyor) atSwitch(sw server.Switch) rules.Checkpoint {
	if sw.ByUse {
		return rules.AtButton(rules.Press, sw.Feature)
	}
	return rules.Checkpoint{Visit: rules.Pass, Place: rules.Touching(s.Game.Body(), sw.Feature)}
}

// nextNeed follows a graph's way until something is missing.
func (s *surveyor) nextNeed(c *graph) (need, bool) {
	health, lastLeg := s.pace.Health, 0
	for leg, step := range c.steps {
		for ; lastLeg < leg; lastLeg++ {
			switch c.rules.Checkpoints[lastLeg].Visit {
			case rules.Overheal:
				health = math.MaxFloat32
			case rules.Heal:
				health = max(health, server.FullHealth)
			}
		}
		for i := range s.mechanisms {
			m := &s.mechanisms[i]
			if m.Switches != nil && !c.setsOff(m, leg) && (c.opens(m) && crosses(step, m) || rides(step, m)) {
				return need{leg: leg, at: step.From, mechanism: m}, true
			}
		}
		if step.Heals {
			health = max(health, server.FullHealth)
		}
		if s.level.Recovers() {
			health = s.pace.Health
		}
		if health -= step.Damage; health <= 0 {
			return need{leg: leg, at: step.From, damage: step.Damage}, true
		}
	}
	return need{}, false
}

// setsOff reports whether a checkpoint before some leg sets a mechanism off.
func (c *graph) setsOff(m *server.Mechanism, leg int) bool {
	return slices.Contains(c.serves[:leg], m.Feature) || slices.ContainsFunc(m.Switches, func(sw server.Switch) bool {
		return slices.ContainsFunc(c.rules.Checkpoints[:leg], func(point rules.Checkpoint) bool { return point.Corridor != nil && point.Button == sw.Feature })
	})
}

// findAjar returns the doors that a start's lead-in has opened.
func (s *surveyor) findAjar(r *rules.Rules, runner exact.Runner) (ajar []server.Mechanism) {
	ref, closed := r.Game.NewReferee(), s.level.World()
	for frame := 0; runner.Frame > 0 && frame < r.Frames(tuned.AjarTime); frame++ {
		now := ref.Server.World(&runner.State)
		for _, m := range s.mechanisms {
			middle := m.Feature.Bounds.Centre()
			if m.Open != nil && m.Upright && m.Switches != nil && closed.Inside(world.Point, middle) && !now.Inside(world.Point, middle) && !holds(ajar, m.Feature) {
				ajar = append(ajar, m)
			}
		}
		ref.Server.Frame(&runner.State, physics.Input{Msec: uint16(r.Game.Msec)})
	}
	return ajar
}

func holds(list []server.Mechanism, f *world.Feature) bool {
	return slices.ContainsFunc(list, func(m server.Mechanism) bool { return m.Feature == f })
}

func (c *graph) opens(m *server.Mechanism) bool { return holds(c.opened, m.Feature) }

// crossed returns the open gates that the way passes through.
func (c *graph) crossed() (gates []server.Mechanism) {
	for _, m := range c.opened {
		for _, step := range c.steps {
			if crosses(step, &m) {
				gates = append(gates, m)
				break
			}
		}
	}
	return gates
}

// crosses reports whether a step meets a mechanism as it stands at first: on the straight
// line, or on the way across at the higher end's level and then down.
func crosses(step terrain.Step, m *server.Mechanism) bool {
	const apart = 8
	from, to := step.From.Add(physics.Vec3{Z: 1}), step.To.Add(physics.Vec3{Z: 1})
	length := to.Sub(from).Length()
	if step.Kind == terrain.Teleport || m.Bounds.Nearest(from).Sub(from).Length() > length+objectives.HullWidth {
		return false
	}
	corner := geom.Level(to).At(from.Z)
	if to.Z > from.Z {
		corner = geom.Level(from).At(to.Z)
	}
	for _, line := range [...][2]physics.Vec3{{from, to}, {from, corner}, {corner, to}} {
		for gone := float32(0); gone <= length; gone += apart {
			if m.Feature.Holds(m.Closed, world.Ducked, line[0].AddScaled(gone/max(length, 1), line[1].Sub(line[0]))) {
				return true
			}
		}
	}
	return false
}

// rides reports whether a step is a bridge that a mechanism may be there for.
func rides(step terrain.Step, m *server.Mechanism) bool {
	const near = 96
	return m.Carries && step.Kind == terrain.Bridge &&
		m.Bounds.Nearest(step.From).Sub(step.From).Length() < near && m.Bounds.Nearest(step.To).Sub(step.To).Length() < 2*near
}
