package luck

import (
	"math"
	"testing"

	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
)

func TestFOGsFallByTheirOddsAndErrorsStayInBounds(t *testing.T) {
	const runs = 4000
	fortune := Fortune{Odds: []float64{0.2, 0, 0.7}, AimError: 5}
	step := Step{Move: pilot.Move{Action: pilot.Jump, Timing: pilot.OnWheel}, Late: Flight{Duck: true}}
	shares := map[int]float64{}
	for seed := range uint64(runs) {
		r := run{Luck: Luck{Seed: seed}}
		m := r.move(&step, 1, &fortune)
		if shares[r.fog] += 1.0 / runs; int(m.Wait) != r.fog-1 || m.Duck != (r.fog > 1) || max(m.Target.X, -m.Target.X, m.Target.Y, -m.Target.Y) > 5 {
			t.Fatalf("FOG %d gives %+v", r.fog, m)
		}
	}
	for fog, want := range map[int]float64{1: 0.2, 2: 0, 3: 0.7, 10: 0.1} {
		if math.Abs(shares[fog]-want) > 0.03 {
			t.Errorf("FOG %d has a share of %.3f, want %v", fog, shares[fog], want)
		}
	}
}

func TestADrawCountsOnlyHops(t *testing.T) {
	fortune, r := Fortune{Odds: []float64{1}}, run{Luck: Luck{Draw: []int{2, 3}}}
	for n, c := range []struct {
		pilot.Action
		pilot.Timing
		fog int
	}{{pilot.Jump, pilot.OnWheel, 2}, {pilot.Tap, pilot.OnWheel, 1}, {pilot.Jump, pilot.OffWheel, 0}, {pilot.Jump, pilot.OnWheel, 3}, {pilot.Jump, pilot.OnWheel, 2}} {
		if r.move(&Step{Move: pilot.Move{Action: c.Action, Timing: c.Timing}}, n, &fortune); r.fog != c.fog {
			t.Errorf("step %d has FOG %d, want %d", n, r.fog, c.fog)
		}
	}
}
