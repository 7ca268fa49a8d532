package server

import (
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
)

// blockTimer keeps the plugin's time on a still block. It runs from the first
// touch, so a second hop on the same block comes too late.
type blockTimer struct {
	block world.SolidID
	msec  int32
	// running says that there is such a block.
	running bool
}

// blockMemory is the milliseconds after its first touch at which the plugin
// forgets a block that has been left.
const blockMemory = 1100

// timeBlock reports the time on a block. Sending the player back is not simulated.
func (s *Server) timeBlock(st *State, met []cs16.Contact, msec uint16) {
	t := &st.block
	if t.running {
		t.msec += int32(msec)
	}
	touched, onBlock := st.ground, st.standing && s.isStillBlock(st.ground)
	touches := onBlock
	for i := 0; !touches && i < len(met); i++ {
		touched, touches = met[i].Solid, s.isStillBlock(met[i].Solid)
	}
	switch {
	case touches && (!t.running || t.block != touched):
		*t = blockTimer{block: touched, running: true}
	case !onBlock && t.msec > blockMemory:
		*t = blockTimer{}
	}
	s.Events.OnBlock, s.Events.BlockMsec = onBlock, t.msec
}

func (s *Server) isStillBlock(solid world.SolidID) bool {
	if a := s.stage.actorOf(solid); a != nil {
		return a.held
	}
	box, marks := int(world.BoxID(0)-solid), s.stage.setup.BhopBoxes
	return box >= 0 && box < len(marks) && marks[box]
}
