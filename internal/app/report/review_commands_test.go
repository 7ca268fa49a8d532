package report

import (
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search"
	"github.com/hopsolve/hopsolve/search/recorded"
)

func TestSuggestedCommandsClaimNoMoreThanTheRecordingShows(t *testing.T) {
	const scroll, chain = "optimize scroll --gaps 2,3 --notches 3 --speed ", "optimize chain --hops 5 --speed "
	wheel := &recorded.Rhythm{Scrolls: 1, Gaps: []int{2, 3}, Notches: 3}
	for name, c := range map[string]struct {
		change          func(*Review)
		commands, basis string
	}{
		"one hop":      {func(*Review) {}, chain + "299.96", "this has 1, so chain picks"},
		"a wheel":      {func(a *Review) { a.Run.Wheel = wheel }, scroll + "299.96\n" + chain + "299.96 --gaps 2,3", "rests on 1 scroll"},
		"no hop":       {func(a *Review) { a.Run.Wheel, a.Run.Hops = wheel, 0 }, scroll + "299.96", "top speed of 1 jump"},
		"over the cap": {func(a *Review) { a.Run.LandingSpeed = 312.22 }, chain + "299.96", "It was 312.22, and is lowered"},
		"no cap": {func(a *Review) {
			a.Run.LandingSpeed, a.Focus.SpeedCap, a.Focus.Settings.EnableBunnyHopping = 412.229, 0, 1
		}, chain + "412.22 --set sv_enablebunnyhopping=1", "before 1 hop"},
		"many hops":     {func(a *Review) { a.Run.Hops, a.Run.FOGOdds = 25, []float64{0.6, 0.4} }, chain + "299.96 --odds 0.6,0.4", "25 hops, so each may be off by 20 in 100"},
		"turns":         {func(a *Review) { a.Run.Turn.P95, a.Run.TurnChange.P95 = 3.01, 0.5 }, chain + "299.96 --max-turn 3.1 --max-turn-change 0.5", "turn limits rest on 1 jump"},
		"a steady turn": {func(a *Review) { a.Run.Turn.P95, a.Run.TurnChange.P95 = 4, 0.01 }, chain + "299.96", "before 1 hop"},
		"another cap":   {func(a *Review) { a.Run.LandingSpeed, a.Focus.Settings.WeaponSpeed = 293.7, 245 }, chain + "293.7 --set maxspeed=245", "before 1 hop"},
		"never landing": {func(a *Review) { a.Focus.Settings.Gravity = 0 }, "", ""},
		"nothing shown": {func(a *Review) { a.Focus = nil }, "", ""},
	} {
		jump := &search.ReviewedJump{}
		jump.Settings, jump.Msec, jump.MaxSpeed, jump.SpeedCap = cs16.Defaults(), 10, 331.5, 299.973
		a := &Review{ReviewResult: search.ReviewResult{
			Jumps: []*search.ReviewedJump{jump}, Focus: &search.Focus{ReviewedJump: jump},
			Run: recorded.Run{Hops: 1, FOGOdds: []float64{1}, LandingSpeed: 299.962},
		}}
		c.change(a)
		if commands, basis := a.suggest(); strings.Join(commands, "\n") != c.commands || !strings.Contains(strings.Join(basis, " "), c.basis) {
			t.Errorf("%s: got %q and %q", name, commands, basis)
		}
	}
}
