package server

import "github.com/hopsolve/hopsolve/physics/world"

// blockTimer keeps the plugin's time on a still block. It runs from the first stand, so a
// hop straight back onto the block comes too late. A touch of a side does not count.
type blockTimer struct {
	block world.SolidID
	msec  int32
	// running says that there is such a block, and stands that the latest command ended on it.
	running, stands bool
}

// BlockRestartMsec is the time after which a player who comes back to a block is timed anew.
const BlockRestartMsec = 700

// blockMemory is the milliseconds after which a block that has been left is forgotten, so that
// states become equal again. Until then a return is reported with its time.
const blockMemory = 800

// timeBlock reports the time on a block. Sending the player back is not simulated.
func (s *Server) timeBlock(st *State, msec uint16) {
	t := &st.block
	onBlock := st.standing && s.isStillBlock(st.ground)
	if t.running {
		t.msec += int32(msec)
	}
	switch {
	case onBlock && (!t.running || t.block != st.ground):
		*t = blockTimer{block: st.ground, running: true}
	case onBlock && !t.stands && t.msec > BlockRestartMsec:
		s.Events.RestartMsec, t.msec = t.msec, 0
	case !onBlock && t.msec > blockMemory:
		*t = blockTimer{}
	}
	t.stands = onBlock
	if onBlock {
		s.Events.OnBlock, s.Events.BlockMsec = true, max(s.Events.BlockMsec, t.msec)
	}
}

func (s *Server) isStillBlock(solid world.SolidID) bool {
	if a := s.stage.actorOf(solid); a != nil {
		return a.held
	}
	box, marks := int(world.BoxID(0)-solid), s.stage.setup.BhopBoxes
	return box >= 0 && box < len(marks) && marks[box]
}
