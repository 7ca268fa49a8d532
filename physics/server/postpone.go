package server

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
)

// RunsByItself reports whether anything in the level is under way before a player comes.
func (l *Level) RunsByItself() bool {
	return l.start.bodies.timetable != nil || l.start.bodies.count > 0
}

// Postpone makes a state from [Level.Start] that of a player who joins some frames later.
func (s *Server) Postpone(st *State, frames int, msec uint16) {
	const nowhere = 1 << 24
	origin := st.Origin
	st.Origin = physics.Vec3{Z: nowhere}
	for range frames {
		s.load(st)
		s.think(st, st.Origin, float64(cs16.Seconds(msec)))
	}
	st.Origin = origin
}

// Sweeps returns boxes that hold each solid that runs by itself, wherever it goes. Where
// it is at some moment of a run depends on when the run began.
func (l *Level) Sweeps() (boxes []physics.Box) {
	for _, a := range l.punctual {
		shape := a.reach.Widen(world.Standing.HalfSize().Scale(-1))
		switch {
		case !a.solid:
		case a.turns:
			boxes = append(boxes, moved(shape, a.Origin))
		default:
			for i, corner := range a.corners {
				next := corner.at
				if i+1 < len(a.corners) {
					next = a.corners[i+1].at
				} else if a.loop >= 0 {
					next = a.corners[a.loop].at
				}
				box, end := moved(shape, corner.at), moved(shape, next)
				boxes = append(boxes, box.Include(end.Min).Include(end.Max))
			}
		}
	}
	return boxes
}
