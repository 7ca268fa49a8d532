package luck

import (
	"math"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/routetest"
)

func TestFOGsFallByTheirOddsAndErrorsStayInBounds(t *testing.T) {
	const runs = 20_000
	fortune, counts := Fortune{Odds: []float64{0.2, 0, 0.7}, AimError: 5}, map[int]float64{}
	for seed := range uint64(runs) {
		slip := Luck{Seed: seed}.slip(&fortune, 3)
		counts[slip.FOG]++
		if m := fortune.move(pilot.Move{Timing: pilot.OnWheel}, slip); max(m.Target.X, -m.Target.X, m.Target.Y, -m.Target.Y) > 5 || int(m.Wait) != slip.FOG-1 {
			t.Fatalf("%+v gives %+v", slip, m)
		}
	}
	for fog, want := range map[int]float64{1: 0.2, 2: 0, 3: 0.7, objectives.MaxTechniqueFOG: 0.1} {
		if math.Abs(counts[fog]/runs-want) > 0.01 {
			t.Errorf("FOG %d comes up in %v of the runs", fog, counts[fog]/runs)
		}
	}
}

// rimJump returns a team, and a way that aims at the very rim of the far platform.
func rimJump(t *testing.T) (*Team, Way) {
	r := routetest.ByLuck(t, objectives.Good, routetest.Goal(100), testkit.Box(-300, -200, -300, 0, 200, 0), testkit.Box(130, -200, -300, 400, 200, 0))
	fortune := Fortune{Odds: []float64{1}, AimError: 7, TimingError: 3}
	team := &Team{Fortune: fortune, Start: pilot.Stop{Runner: routetest.Standing(t, r, -200, 0)}}
	for range 2 {
		team.Players = append(team.Players, &Player{Pilot: pilot.New(r), Harsh: fortune.Harsher(2), SpreadSize: 24})
	}
	rim := physics.Vec3{X: 113, Z: cs16.DuckDrop}
	jump := pilot.Move{Action: pilot.Jump, Timing: pilot.OffWheel, Brink: geom.XY{X: -40}, Style: pilot.Brake, Duck: true, Aimed: true, Target: rim}
	return team, Way{{Move: jump, End: rim, Leg: 1, Arrives: true}}
}

func TestASpreadSeesTheRiskThatMendingTakesAway(t *testing.T) {
	team, way := rimJump(t)
	quiet := func(float64) {}
	before := team.Measure(t.Context(), way, 1, 400, quiet)
	var proof Proof
	if team.Players[0].Prove(&proof, Spread{team.Start}, &way[0], 1, 0); proof.Done {
		t.Error("a proof goes on past its first loss")
	}
	team.Players[0].Prove(&proof, Spread{team.Start}, &way[0], 1, 1)
	lost := proof.Lost
	mended := team.Mend(t.Context(), way, Mending{Price: 5000, Runs: 60, Rounds: 20}, quiet)
	after := team.Measure(t.Context(), mended, 1, 400, quiet)
	if before.Success > 0.9 || math.Abs(float64(lost)+before.Success-1) > 0.3 || after.Success < 0.98 {
		t.Errorf("success is %v, a spread loses %v, and mended it is %v", before.Success, lost, after.Success)
	}
	if total := after.Steps[0].Total(); total.Tried != 400 || float64(total.Through)/400 != after.Success || !team.Run(mended, after.Usual).Arrives {
		t.Errorf("%+v for a success of %v", total, after.Success)
	}
}

func TestASlowRunnerPlaysTheFallback(t *testing.T) {
	s, at := Step{LeastSpeed: 200, Otherwise: new(pilot.Move)}, new(pilot.Stop)
	slow := s.moveAt(at)
	if at.Velocity.X = 200; slow != s.Otherwise || s.moveAt(at) != &s.Move {
		t.Error("the moves are the wrong way round")
	}
}

func TestADetourTakesThePlaceOfAStepThatVaryingCannotMend(t *testing.T) {
	team, way := rimJump(t)
	safe := way[0]
	safe.Target.X, safe.End.X, safe.Brink.X = 150, 150, -10
	arrival, _ := team.Players[0].Lead(&team.Start, safe.Move)
	search := func([]pilot.Stop, Way) []Detour { return []Detour{{Way: Way{safe}, Stop: &arrival}} }
	mended := team.Mend(t.Context(), way, Mending{Price: 5000, Runs: 60, Detours: 30, Search: search}, func(float64) {})
	if len(mended) != 1 || mended[0].Move != safe.Move {
		t.Errorf("got %+v", mended)
	}
}

func TestASlipCostsTimeAndOnlyARecordItsRun(t *testing.T) {
	// A miss lands on the floor, at the foot of the ledge.
	goal := routetest.Goal(60)
	goal.Place.Min.Z, goal.Place.Max.Z = 50, 90
	team, _ := rimJump(t)
	r := routetest.ByLuck(t, objectives.Good, goal, routetest.Floor, testkit.Box(100, -200, 0, 400, 200, 40))
	team.Players, team.Start.Runner = []*Player{{Pilot: pilot.New(r)}}, routetest.Standing(t, r, -100, 0)
	rim := physics.Vec3{X: 86, Z: 40 + cs16.DuckDrop}
	jump := pilot.Move{Action: pilot.Jump, Timing: pilot.OffWheel, Brink: geom.XY{X: -30}, Style: pilot.Brake, Duck: true, Aimed: true, Target: rim}
	way := Way{{Move: jump, End: rim, Leg: 1, Arrives: true}}
	usual := team.Measure(t.Context(), way, 1, 200, func(float64) {})
	team.Restarts = true
	record := team.Measure(t.Context(), way, 1, 200, func(float64) {})
	if record.Success > 0.9 || usual.Success < record.Success+0.1 || usual.Mean <= record.Mean {
		t.Errorf("%v finish in %v frames, and without slips %v in %v", usual.Success, usual.Mean, record.Success, record.Mean)
	}
}

func TestARecordKeepsTheMarginsUnlessThatIsSlowerThanTheMean(t *testing.T) {
	outcomes := []outcome{{clock: 90}, {clock: 100, arrived: true, flawed: true}, {clock: 105, arrived: true}, {clock: 120, arrived: true}}
	if kept, given := fastest(outcomes, 108), fastest(outcomes, 104); kept != 2 || given != 1 {
		t.Errorf("runs %d and %d are the best", kept, given)
	}
}
