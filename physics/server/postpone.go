package server

import "github.com/hopsolve/hopsolve/physics"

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
		s.think(st, st.Origin, msec)
	}
	st.Origin = origin
}
