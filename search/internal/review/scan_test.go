package review

import (
	"math"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/internal/dev/testkit/demokit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/recorded"
)

func scan(t *testing.T, p *plan.Plan) (jumps []recorded.Jump, ledgers []Ledger, run recorded.Run) {
	recording := &plan.Recording{Source: plan.FromTape, Scene: p, Frames: testkit.Must(p.Replay())(t).Frames}
	run = testkit.Must(Scan(t.Context(), recording, func(jump recorded.Jump, ledger Ledger, _ Clip) error {
		jumps, ledgers = append(jumps, jump), append(ledgers, ledger)
		return nil
	}))(t)
	return jumps, ledgers, run
}

func TestAStayPastFOG10EndsAnApproach(t *testing.T) {
	jumps, _, run := scan(t, demokit.Hops(2, 10, 11))
	var got []objectives.Technique
	for _, jump := range jumps {
		got = append(got, jump.Technique)
	}
	if want := []objectives.Technique{"lj", "bj", "bj", "lj"}; !slices.Equal(got, want) || run.Hops != 2 || run.UnexplainedSteps != 0 {
		t.Errorf("got %v in %+v", got, run)
	}
}

func TestLossesAddUpToTheDistanceLost(t *testing.T) {
	best, _ := LastJump(testkit.Must(demokit.Hops().Replay())(t))
	lazy := demokit.Hops()
	for frame := 40; frame < 60; frame++ {
		lazy.Inputs[frame].Side = 0
	}
	jumps, ledgers, _ := scan(t, lazy)
	lost := best.Measure().Distance - jumps[0].Distance
	for _, loss := range Losses(ledgers[0], best) {
		lost -= loss.Units
	}
	if math.Abs(lost) > 1e-6 {
		t.Errorf("%v units are not accounted for", lost)
	}
}

func TestAHeldKeyIsNoWheel(t *testing.T) {
	rhythm := func(presses string) *recorded.Rhythm {
		var wheel wheelTally
		for _, press := range presses {
			wheel.add(press == 'x')
		}
		return wheel.result()
	}
	if got := rhythm("x.x..x.x"); !slices.Equal(got.Gaps, []int{2, 3, 2}) || got.Notches != 4 || rhythm("xxxxxx.x") != nil {
		t.Errorf("got %+v", got)
	}
}
