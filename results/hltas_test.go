package results_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// playback follows a script as Bunnymod XT and the game's client are documented to.
type playback struct {
	t         *testing.T
	sim       *cs16.Sim
	player    cs16.Player
	variables map[string]float64
	held      string
	// The inputs and states are those of the frames marked as the plan.
	inputs []physics.Input
	states []cs16.Player
}

func play(t *testing.T, p *plan.Plan) *playback {
	t.Helper()
	var script strings.Builder
	if err := results.WriteHLTAS(&script, p, p.Start.Origin); err != nil {
		t.Fatal(err)
	}
	body, ok := strings.CutPrefix(script.String(), "version 1\nhlstrafe_version 5\nframes\n")
	if !ok {
		t.Fatal("the header is wrong")
	}
	// The player is somewhere else, and has just jumped.
	b := &playback{t: t, sim: cs16.NewSim(p.Settings.CS16, p.World()), variables: map[string]float64{}, held: "------"}
	b.player = cs16.Player{Origin: physics.Vec3{X: 500, Z: 60}, Stamina: cs16.JumpStamina}
	planned := false
	for line := range strings.Lines(body) {
		if line = strings.TrimSuffix(line, "\n"); strings.HasPrefix(line, "//") {
			planned = line == "// the plan" || planned && strings.HasPrefix(line, "// section: ")
			continue
		}
		fields := append(strings.SplitN(line, "|", 8), "")
		if fields[0] != "----------" || len(fields[1]) != 6 || len(fields[2]) != 6 || b.number(fields[6]) < 1 {
			t.Fatalf("%q is no frame bulk", line)
		}
		for range int(b.number(fields[6])) {
			in := b.frame(fields)
			if b.sim.Step(&b.player, in); planned {
				b.inputs, b.states = append(b.inputs, in), append(b.states, b.player)
			}
		}
	}
	return b
}

func (b *playback) number(text string) float64 {
	return testkit.Must(strconv.ParseFloat(text, 32))(b.t)
}

func (b *playback) frame(fields []string) physics.Input {
	// Bunnymod XT overwrites these on every frame, so each frame must set its own.
	for _, name := range []string{"cl_forwardspeed", "cl_backspeed", "cl_sidespeed", "cl_upspeed"} {
		b.variables[name] = 12345
	}
	for command := range strings.SplitSeq(fields[7], ";") {
		words := strings.Fields(command)
		vector := func() physics.Vec3 {
			return physics.Vec3{X: float32(b.number(words[1])), Y: float32(b.number(words[2])), Z: float32(b.number(words[3]))}
		}
		switch {
		case command == "" || strings.HasPrefix(command, "bxt_timer_"):
		case words[0] == "bxt_ch_set_pos":
			b.player.Origin = vector()
		case words[0] == "bxt_ch_set_vel":
			b.player.Velocity = vector()
		default:
			b.variables[words[0]] = b.number(words[1])
		}
	}
	key := func(letter byte, speed string) int16 {
		switch place := strings.IndexByte("flrbud", letter); {
		case fields[1][place] != letter:
			return 0
		case b.held[place] != letter:
			return int16(b.variables[speed] / 2)
		default:
			return int16(b.variables[speed])
		}
	}
	angle := func(text string) physics.Angle { return physics.Angle(int(b.number(text) / physics.DegreesPerCount)) }
	in := physics.Input{
		Msec: uint16(b.number(fields[3]) * 1000), Yaw: angle(fields[4]), Pitch: angle(fields[5]),
		Forward: key('f', "cl_forwardspeed") - key('b', "cl_backspeed"),
		Side:    key('r', "cl_sidespeed") - key('l', "cl_sidespeed"),
		Up:      key('u', "cl_upspeed") - key('d', "cl_upspeed"),
		Jump:    fields[2][0] == 'j', Duck: fields[2][1] == 'd', Use: fields[2][2] == 'u',
	}
	b.held = fields[1]
	return in
}

func onFloor(inputs []physics.Input) *plan.Plan {
	return &plan.Plan{
		Settings: plan.Defaults(plan.CS16), Boxes: []physics.Box{plan.Floor(0)}, Inputs: inputs,
		Start: plan.Start{Origin: physics.Vec3{Z: 36.03125}, Velocity: physics.Vec3{X: 251.3, Y: -1e-7}},
	}
}

func TestScriptHasEveryAngle(t *testing.T) {
	inputs := make([]physics.Input, physics.FullTurn)
	for step := range inputs {
		inputs[step] = physics.Input{Msec: uint16(1 + step%50), Yaw: physics.Angle(step), Pitch: physics.Angle(step), Use: step%7 < 2}
	}
	if got := play(t, onFloor(inputs)).inputs; !slices.Equal(got, inputs) {
		t.Error("the script gives other commands")
	}
}

func TestScriptPlaysAsThePlan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	move := func() int16 { return []int16{0, 0, 1, -111, 200, -250, 250, 500, 2047, -2047}[random.IntN(10)] }
	for round := range 60 {
		var inputs []physics.Input
		for range 40 {
			in := physics.Input{Msec: 10, Yaw: physics.Angle(random.Uint32()), Forward: move(), Side: move(), Up: move(), Jump: random.IntN(3) == 0, Duck: random.IntN(4) == 0}
			inputs = append(inputs, slices.Repeat([]physics.Input{in}, 1+random.IntN(4))...)
		}
		p := onFloor(inputs)
		p.Settings.CS16.AirAccelerate, p.Settings.CS16.WeaponSpeed = 100, 260
		p.Start.Stamina = []float32{0, search.LandingStamina, cs16.JumpStamina - float32(1+random.IntN(1315))}[round%3]
		if p.Start.Ducked = round%4 == 0; p.Start.Ducked {
			p.Start.Origin.Z -= cs16.DuckDrop
		}
		played, trace := play(t, p), testkit.Must(p.Replay())(t)
		if !slices.Equal(played.inputs, inputs) {
			t.Fatalf("round %d: the script gives other commands", round)
		}
		for frame, want := range trace.States {
			if got := played.states[frame]; got.Origin != want.Origin || got.Velocity != want.Velocity || got.Stamina != want.Stamina {
				t.Fatalf("from %+v, frame %d is %+v, want %+v", p.Start, frame, got, want.Player)
			}
		}
		v := played.variables
		if _, set := v["maxspeed"]; set || v["sv_airaccelerate"] != 100 || v["sv_gravity"] != 800 || v["edgefriction"] != 2 || v["sv_cheats"] != 1 || v["cl_sidespeed"] != 400 {
			t.Fatalf("the console ends with %v", v)
		}
	}
}

func TestScriptRefusesByName(t *testing.T) {
	for want, change := range map[string]func(*plan.Plan){
		"for cs16, not q3":    func(p *plan.Plan) { p.Settings.Game = plan.Q3 },
		"msec 51":             func(p *plan.Plan) { p.Inputs[0].Msec = 51 },
		"no frame":            func(p *plan.Plan) { p.Inputs = nil },
		"use 0 or 499.789429": func(p *plan.Plan) { p.Start.Stamina = 500 },
		"stamina (fuser2) 3":  func(p *plan.Plan) { p.Start.Stamina = math.MaxFloat32 },
		"cannot jump":         func(p *plan.Plan) { p.Start.Stamina, p.Start.Origin.Z = search.LandingStamina, 100 },
	} {
		p, script := onFloor([]physics.Input{{Msec: 10}}), new(strings.Builder)
		change(p)
		if err := results.WriteHLTAS(script, p, p.Start.Origin); !errors.Is(err, search.ErrBadInput) || !strings.Contains(err.Error(), want) || script.Len() > 0 {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAMapNameStaysInItsComment(t *testing.T) {
	p, script := onFloor([]physics.Input{{Msec: 10}}), new(strings.Builder)
	p.Map = &plan.Map{Path: "a;quit\nquit.bsp"}
	if err := results.WriteHLTAS(script, p, p.Start.Origin); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(script.String()) {
		if strings.Contains(line, "quit") && !strings.HasPrefix(line, "// ") {
			t.Errorf("the script has the line %q", line)
		}
	}
}
