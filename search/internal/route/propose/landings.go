package propose

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// path is the guide's way on from one spot. Many stops share a spot, so it is remembered.
type path struct {
	// key is 0 for none.
	key    int64
	points []terrain.Waypoint
	sights []sight
}

// sight is a spot on the guide's way, and the corners of the shortest flight to it.
type sight struct {
	terrain.Waypoint
	corners pilot.Corners
}

// rememberedPaths is more than the spots that a beam is on at one time.
const rememberedPaths = 1024

// findPath turns to the way on from the stop at hand.
func (p *Proposer) findPath() {
	if first := p.Evaluator.Guides[0]; first != p.pathsOf {
		p.paths, p.pathsOf = [rememberedPaths]path{}, first
	}
	key := int64(p.from.Leg+1)<<32 | int64(p.ahead.Spot())
	p.path = &p.paths[key%rememberedPaths]
	if p.path.key == key {
		return
	}
	from, ahead := p.guide.Place(p.ahead)
	*p.path = path{key, p.guide.Path(ahead, tuned.PathAhead, p.path.points[:0]), p.path.sights[:0]}
	var bends pilot.Corners
	last, back := from, false
	for _, point := range p.path.points {
		if back || !p.guide.InSight(from, point.At) && last != from {
			if bends.Count == terrain.MaxCorners {
				return
			}
			bends.At[bends.Count], bends.Back[bends.Count], from = geom.Level(last), back, last
			bends.Count++
		}
		last, back = point.At, point.Back
		if !point.InAir {
			p.path.sights = append(p.path.sights, sight{point, bends})
		}
	}
}

// lengthFrom returns that of the flight to a sight, and its first and last direction.
func (s *sight) lengthFrom(at xy) (length float32, first, last xy) {
	for i, to := range append(s.corners.At[:s.corners.Count:s.corners.Count], geom.Level(s.At)) {
		last = to.Sub(at).Unit()
		if i == 0 {
			first = last
		}
		length, at = length+to.Sub(at).Length(), to
	}
	return length, first, last
}

// landing is where a flight is to end.
type landing struct {
	at physics.Vec3
	hop.Descent
	// length is the part of the reach that it takes, and along the last direction.
	length float32
	// room is how much shorter the flight could be, and still land on that floor.
	room          float32
	along         xy
	ducked, plain bool
	corners       pilot.Corners
	ahead         terrain.Prospect
}

// alongLine offers the landings along a straight line.
func (p *Proposer) alongLine(t *takeOff, along xy) {
	start := t.runUp - p.pace.TurnLoss(t.Speed, p.travel.Dot(along))
	p.ledges = p.guide.Ledges(p.ahead, p.rest, along, &t.Outline, start, p.ledges[:0])
	for i := range p.ledges {
		l, reached := &p.ledges[i], false
		if l.Time > p.ahead.Time+p.tuning.Window {
			continue
		}
		for _, ducked := range [...]bool{false, true} {
			d, reaches := p.pace.Descend(t.Arc, l.Z-p.rest.Z, ducked)
			if !reaches || !p.mayLand(t, ducked) || reached && !p.chance(tuned.OtherLanding) || ducked && p.pace.Step > 0 && !p.needsStep(t, l, start) {
				continue
			}
			to := landing{Descent: d, along: along, ducked: ducked, plain: l.Plain}
			reached = p.onLedge(t, l, &to, start)
		}
	}
}

func (p *Proposer) mayLand(t *takeOff, ducked bool) bool {
	if ducked {
		return p.Standup || p.pace.Step > 0
	}
	return p.Bhop || t.action != pilot.Jump
}

// onLedge offers the farthest landing on a ledge, and at times a nearer one. It reports whether the flight has length to spare there.
func (p *Proposer) onLedge(t *takeOff, l *terrain.Ledge, to *landing, start float32) (spare bool) {
	spacing, reach := p.guide.Spacing(), start+to.Reach
	look := func(distance float32) (known bool) {
		to.at, to.length = p.from.At().AddScaled(distance, to.along).At(l.Z), distance-start
		to.room = distance - l.Near
		to.ahead, known = p.guide.LookFrom(l, geom.Level(to.at))
		return known
	}
	if !l.Plain {
		if reach > l.Near-spacing && look(l.Near+spacing*p.around()) {
			p.flight(t, to)
		}
		return reach > l.Near
	}
	// A duck tap takes a frame on the ground, and one more to stand up for. Edge friction begins farther back.
	stride := to.Speed * p.Tau
	room := stride * (1 + float32(num.Bit(to.ducked)))
	far := l.Far - tuned.RimError*p.share() - [...]float32{0, room, room, room + cs16.EdgeLookahead - stride}[p.pick(4)]
	if l.GoesOn {
		far = l.Far
	}
	if far, spare = max(far, l.Near+1), reach > l.Far; to.ducked && p.pace.Step > 0 {
		far = l.Near + 1
	}
	if l.Near > l.Far || reach < l.Near-tuned.RimError || spare && l.GoesOn || !look(min(far, reach)) {
		return false
	}
	p.flight(t, to)
	if near := max(l.Near, start+to.Reach/2); near < to.length+start && p.chance(tuned.OtherLanding) && look(p.between(near, to.length+start)) {
		p.flight(t, to)
	}
	return spare
}

// alongPath offers the farthest landings on the guide's way, which may lie around a corner.
func (p *Proposer) alongPath(t *takeOff) {
	offered := 0
	for i := len(p.path.sights) - 1; i >= 0; i-- {
		s := &p.path.sights[i]
		length, first, last := s.lengthFrom(p.from.At())
		length += p.pace.TurnLoss(t.Speed, p.travel.Dot(first)) - t.runUp
		for _, ducked := range [...]bool{false, true} {
			d, reaches := p.pace.Descend(t.Arc, s.At.Z-p.rest.Z, ducked)
			if reaches && p.mayLand(t, ducked) && length > 0 && length < d.Reach+tuned.Hope*p.guide.Spacing() {
				at := s.At.Add(p.offset(p.guide.Spacing()).At(0))
				p.flight(t, &landing{at, d, length, 0, last, ducked, s.Plain, s.corners, s.Ahead})
				if offered++; offered == tuned.Sights {
					return
				}
				break
			}
		}
	}
}

// rejoin offers to land just where the incumbent does, after the same kind of flight.
func (p *Proposer) rejoin(t *takeOff) {
	w := p.Evaluator.Incumbent.Before(p.ahead.Time)
	for i := 0; i < tuned.Rejoins && w != nil && w.Next != nil; i, w = i+1, w.Next {
		to := w.Next
		way := geom.Level(to.At.Sub(p.rest))
		length := way.Length() + p.pace.TurnLoss(t.Speed, p.travel.Dot(way.Unit())) - t.runUp
		d, reaches := p.pace.Descend(t.Arc, to.At.Z-p.rest.Z, to.Ducked)
		if !reaches || to.Footing != pilot.Ground || w.Move.Action != t.action || length > d.Reach+tuned.RimError/2 || length < tuned.TightestCurve*d.Reach {
			continue
		}
		if ahead, known := p.guide.Look(to.At); known {
			p.flight(t, &landing{at: to.At, Descent: d, length: length, along: way.Unit(), ducked: to.Ducked, plain: true, ahead: ahead})
		}
	}
}
