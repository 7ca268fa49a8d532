package results_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
)

// botFrames reads a file as the replay bot does: six floats and a byte of flags for each 10 ms.
func botFrames(t *testing.T, msec uint16, frames int) (trace *plan.Trace, floats [][6]float32, flags []byte) {
	t.Helper()
	testkit.InFolder(t, testkit.Files{"KZ_Flat.bsp": string(testkit.GoldSrcMap(testkit.Box(-900, -900, -64, 900, 900, 0)))})
	p := testkit.Must(results.ParseTape("# game = cs16\n# map = KZ_Flat.bsp\n# origin = 0 0 36.03125\nmsec,pitch,yaw,forward,side,up,jump,duck\n"))(t)
	for i := range frames {
		in := physics.Input{Msec: msec, Pitch: physics.AngleFromDegrees(-45), Yaw: physics.AngleFromDegrees(90), Forward: 176, Side: -176}
		in.Jump, in.Duck = i == 5, i > 8
		p.Inputs = append(p.Inputs, in)
	}
	trace = testkit.Must(p.Replay())(t)
	var file bytes.Buffer
	if err := results.WriteNav(&file, trace); err != nil || file.Len()%25 != 0 {
		t.Fatalf("%d bytes, %v", file.Len(), err)
	}
	for file.Len() > 0 {
		var record [6]float32
		for i := range record {
			record[i] = math.Float32frombits(binary.LittleEndian.Uint32(file.Next(4)))
		}
		floats, flags = append(floats, record), append(flags, file.Next(1)[0])
	}
	return trace, floats, flags
}

func TestTheBotGetsEachFramesKeysWithThePlaceThatItStartsFrom(t *testing.T) {
	const ground, jump, duck, forward, left = 128, 64, 32, 8, 2
	trace, floats, flags := botFrames(t, 10, 20)
	if len(floats) != 20 {
		t.Fatalf("%d records", len(floats))
	}
	for i, record := range floats {
		if at := trace.Before(i).Origin; record != [6]float32{at.X, at.Y, at.Z, -45, 90, 0} {
			t.Errorf("record %d is %v, and its frame starts at %v", i, record, at)
		}
	}
	for i, want := range map[int]byte{1: ground, 5: ground | jump, 6: 0, 12: duck} {
		if flags[i] != want|forward|left {
			t.Errorf("record %d has the flags %08b", i, flags[i])
		}
	}
	if got := results.NavPath(trace); got != "pubbot/kz_flat/kz_flat_hopsolve_0000.20.nav" {
		t.Errorf("its path is %s", got)
	}
}

func TestOtherFrameLengthsAreResampledForTheBot(t *testing.T) {
	for msec, want := range map[uint16]int{4: 16, 25: 100} {
		trace, floats, _ := botFrames(t, msec, 40)
		if at := trace.Before(100 / int(msec)).Origin; len(floats) != want || floats[10][1] != at.Y {
			t.Errorf("%d ms gives %d records, and after 0.1 s %v for %v", msec, len(floats), floats[10], at)
		}
	}
}
