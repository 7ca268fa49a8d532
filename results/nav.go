package results

import (
	"encoding/binary"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

// The replay bot of kreedz servers, KZ Rush PubBot, is put at one position in each navMsec.
const (
	navMsec   = 10
	navPlayer = "hopsolve"
)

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

// WriteNav writes a run for the replay bot.
func WriteNav(w io.Writer, run *plan.Trace) error {
	if err := CheckNav(run.Plan); err != nil {
		return err
	}
	var records []navRecord
	var before plan.State
	msec := 0
	for frame, err := range run.Frames {
		if err != nil {
			return err
		}
		in, after := frame.Input, frame.State
		for frame.Number >= 0 && len(records)*navMsec < msec+int(in.Msec) {
			record := navRecord{Origin: before.Origin, Pitch: float32(in.Pitch.Signed()), Yaw: float32(in.Yaw.Signed()), Flags: navFlags(before, in)}
			if into := len(records)*navMsec - msec; into > 0 && !after.Events.Teleported && before.Ducked == after.Ducked {
				record.Origin = before.Origin.AddScaled(float32(into)/float32(in.Msec), after.Origin.Sub(before.Origin))
			}
			records = append(records, record)
		}
		if before = after; frame.Number >= 0 {
			msec += int(in.Msec)
		}
	}
	return binary.Write(w, binary.LittleEndian, records)
}

func navFlags(at plan.State, in physics.Input) (flags uint8) {
	for bit, set := range [...]bool{in.Side > 0, in.Side < 0, in.Forward < 0, in.Forward > 0, false, in.Duck, in.Jump, at.OnGround} {
		if set {
			flags |= 1 << bit
		}
	}
	return flags
}

// NavPath returns where the bot looks for a run on a map, under AMX Mod X's data folder. The name
// gives it the timer's time, or the run's own.
func NavPath(run *plan.Trace) string {
	const longest = 100*60*100 - 1
	name := filepath.Base(run.Map.Path)
	name = strings.ToLower(strings.TrimSuffix(name, filepath.Ext(name)))
	msec := 0
	for i, in := range run.Inputs {
		msec += int(in.Msec)
		if i < len(run.LiveStates) && run.LiveStates[i].Events.Used != nil && run.LiveStates[i].Events.Used.Role == world.StartButton &&
			slices.ContainsFunc(run.LiveStates[i:], func(s plan.LiveState) bool { return s.Events.Used != nil && s.Events.Used.Role == world.StopButton }) {
			msec = 0
		}
	}
	hundredths := min(msec/10, longest)
	return path.Join("pubbot", name, fmt.Sprintf("%s_%s_%02d%02d.%02d.nav", name, navPlayer, hundredths/6000, hundredths/100%60, hundredths%100))
}
