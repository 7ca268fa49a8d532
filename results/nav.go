package results

import (
	"encoding/binary"
	"io"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// The replay bot of kreedz servers, KZ Rush PubBot, is put at one position in each navMsec.
const navMsec = 10

// navRecord is the bot's position as a frame starts, and that frame's view and keys.
type navRecord struct {
	Origin           physics.Vec3
	Pitch, Yaw, Roll float32
	Flags            uint8
}

// CheckNav refuses a plan that no server can show.
func CheckNav(p *plan.Plan) error {
	if p.Settings.Game != plan.CS16 || p.Map == nil || p.Map.Path == "" {
		return fault.BadInput("the replay bot shows a plan on a CS 1.6 map, and this one has no such map")
	}
	return nil
}

// WriteNav writes a run for the replay bot. As in the bot's own recordings, a timed run
// goes from the start of the timer to its stop.
func WriteNav(w io.Writer, run *plan.Trace) error {
	if err := CheckNav(run.Plan); err != nil {
		return err
	}
	first, end := 0, len(run.States)
	if timed, ok := run.TimedRun(); ok {
		first, end = timed.Start+1, timed.Stop+1
	}
	if first == end {
		return fault.BadInput("this run has no frame for the replay bot to show")
	}
	var records []navRecord
	var before plan.State
	msec := 0
	for frame, err := range run.Frames {
		if err != nil {
			return err
		}
		in, after := frame.Input, frame.State
		if frame.Number >= first && frame.Number < end {
			for len(records)*navMsec < msec+int(in.Msec) {
				records = append(records, navRecordAt(len(records)*navMsec-msec, before, in, after))
			}
			msec += int(in.Msec)
		}
		before = after
	}
	return binary.Write(w, binary.LittleEndian, records)
}

// navRecordAt returns the bot some milliseconds into a frame.
func navRecordAt(msec int, before plan.State, in physics.Input, after plan.State) navRecord {
	record := navRecord{Origin: before.Origin, Pitch: float32(in.Pitch.Signed()), Yaw: float32(in.Yaw.Signed()), Flags: navFlags(before, in)}
	if msec > 0 && !after.Events.Teleported && before.Ducked == after.Ducked {
		record.Origin = before.Origin.AddScaled(float32(msec)/float32(in.Msec), after.Origin.Sub(before.Origin))
	}
	return record
}

func navFlags(at plan.State, in physics.Input) (flags uint8) {
	for bit, set := range [...]bool{in.Side > 0, in.Side < 0, in.Forward < 0, in.Forward > 0, false, in.Duck, in.Jump, at.OnGround} {
		if set {
			flags |= 1 << bit
		}
	}
	return flags
}
