package results_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"strings"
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
	if name, isRecord := results.NavName(trace); name != "kz_flat_hopsolve_part.nav" || isRecord {
		t.Errorf("a run with no timer is called %s, and a record: %v", name, isRecord)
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

func TestOnlyARecordThatWeCouldHaveWrittenMayBeReplaced(t *testing.T) {
	record := func(yaw, roll float32) string {
		return string(append(testkit.Must(binary.Append(nil, binary.LittleEndian, [6]float32{1, 2, 36, 0, yaw, roll}))(t), 128))
	}
	ours := record(-90, 0) + record(physics.DegreesPerCount, 0)
	for name, c := range map[string]struct {
		content string
		kept    bool
	}{
		"run.nav":                   {ours, false},
		"kz_a_hopsolve_0001.00.nav": {ours, false},
		"KZ_a_someone_0001.00.NAV":  {ours, true},
		"eased.nav":                 {ours + record(12.345, 0), true},
		"rolled.nav":                {record(0, 1), true},
		"other.nav":                 {ours + "\x00", true},
	} {
		testkit.InFolder(t, testkit.Files{name: c.content})
		if err := results.CheckNavReplaces(name); (err != nil) != c.kept {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestABotFileRunsFromPressToPress(t *testing.T) {
	button := func(target string, x float32) testkit.Entity {
		return testkit.Entity{Keys: `"classname" "func_button" "spawnflags" "1" "target" "` + target + `"`, Brush: testkit.Box(x, -8, 30, x+8, 8, 60)}
	}
	testkit.InFolder(t, testkit.Files{"a.bsp": string(testkit.GoldSrcMap(testkit.Box(-900, -900, -64, 900, 900, 0), button("counter_start", 40), button("counter_off", -48)))})
	const idle, start, stop = "10,0,90,0,0,0,0,0,0\n", "10,0,0,0,0,0,0,0,1\n", "10,0,180,0,0,0,0,0,1\n"
	tape := "# game = cs16\n# map = a.bsp\n# entities = live\n# origin = 0 0 36.03125\nmsec,pitch,yaw,forward,side,up,jump,duck,use\n" +
		strings.Repeat(idle, 7) + start + strings.Repeat(idle, 30) + stop + strings.Repeat(idle, 50)
	trace := testkit.Must(testkit.Must(results.ParseTape(tape))(t).Replay())(t)
	var file bytes.Buffer
	if err := results.WriteNav(&file, trace); err != nil || file.Len() != 31*25 {
		t.Errorf("%d records, %v", file.Len()/25, err)
	}
	if name, isRecord := results.NavName(trace); name != "a_hopsolve_0000.31.nav" || !isRecord {
		t.Errorf("it is called %s, and a record: %v", name, isRecord)
	}
}
