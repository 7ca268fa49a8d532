package report

import (
	"reflect"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search"
)

func TestTheCardOfAWaySaysWhatToDoAndToPractise(t *testing.T) {
	r := testkit.Must(TestCatalogue.parse(samples(t)["route"]))(t).(*Route)
	r.Question.Profile, r.Question.Odds = objectives.Pro.Person().Profile, []float64{0.5, 0.5}
	block, ledge := physics.Vec3{X: 200}, physics.Vec3{X: 300, Y: 100, Z: 16}
	r.RouteLuck = &search.RouteLuck{Runs: 1000, Success: 0.9, ExpectedFrames: 312, Way: []search.Leg{
		{Action: "run and jump", To: block, Onto: "bhop block", Stand: &physics.Vec3{X: -50}, Prestrafes: true, Chance: 1, Seconds: 2.3, EndFrame: 1,
			Flights: []search.LegFlight{{Steer: "full", Duck: true, AimSpeed: 320, Strafes: 5}}},
		{Action: "hop", From: block, To: ledge, Onto: "floor", Chance: 0.9, Seconds: 0.6, EndFrame: 2, LeastSpeed: 220, Flights: []search.LegFlight{
			{FOG: 1, Steer: "ease off", TakeOffSpeed: 280, AimSpeed: 290, Strafes: 3}, {FOG: 2, Steer: "ease off", Duck: true, AimSpeed: 275, Strafes: 4.2},
		}},
	}}
	d := r.Document()
	want := [][][]string{{
		{"1", "100.0%", "stop at -50 0 0, then prestrafe and jump to the bhop block: 200 ahead, duck", "5", "320", "-", "200 0 0"},
		{"2", "90.0%", "hop: 141 at 50° left, 16 up, ease off", "3", "290", "FOG 2: duck, 4 strafes, 275; under 220: take a run-up", "300 100 16"},
	}, {
		{"2", "loses 10.0% of the runs that get there", "optimize chain --hops 1 --speed 280 --moves bhop,standup --skill pro"},
		{"1", "takes 1.50 s longer than a run of its length", "optimize gap 200 --height=0 --skill pro"},
	}}
	if steps := r.scene().Steps; len(steps) != 2 || steps[1].At != block || steps[1].Seconds != d.Tables[0].Periods[1].From {
		t.Errorf("the view has the steps %v", steps)
	}
	if got := [][][]string{d.Tables[0].Rows, d.Tables[1].Rows}; !reflect.DeepEqual(got, want) || !strings.HasSuffix(d.Title, ": 3.12 s, with a chance of 90.0%") {
		t.Errorf("%s has\n%q", d.Title, got)
	}
}
