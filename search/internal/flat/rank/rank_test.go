package rank

import (
	"context"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

func rules(name objectives.ProfileName) flat.Conditions {
	return flat.Conditions{Settings: cs16.Defaults(), Msec: 10, Profile: objectives.NewProfile(name)}
}

func threeHops() *flat.Course {
	stage := flat.Stage{Kinds: []flat.Kind{flat.Jump}, MinFOG: 1, MaxFOG: 3}
	return &flat.Course{Conditions: rules(objectives.TAS), Speed: 310, Stamina: 655, Stages: slices.Repeat([]flat.Stage{stage}, 3)}
}

func TestSchedulesComeBestFirstAndUnderTheBound(t *testing.T) {
	ranking := Rank(t.Context(), threeHops(), flat.Perfect, 8, nil)
	bound, _ := ranking.Bound()
	best := ranking.Best(flat.DistanceGoal, 5)
	for i, schedule := range best {
		if schedule.Distance > bound || i > 0 && schedule.Distance > best[i-1].Distance || len(AddSchedule(best[:i:i], schedule)) != i+1 {
			t.Errorf("schedule %d is %+v, under a bound of %v", i, schedule, bound)
		}
	}
	if len(best) != 5 || !slices.Equal(best[0].Hops, slices.Repeat([]flat.Hop{{FOG: 2}}, 3)) {
		t.Errorf("got %+v", best)
	}
}

func TestAHurriedRankingStillBounds(t *testing.T) {
	course := &flat.Course{Conditions: rules(objectives.TAS), Speed: 250, Frames: 200, Stages: []flat.Stage{{Kinds: []flat.Kind{flat.Jump, flat.Tap}}}}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	hurried, _ := Rank(ended, course, flat.Perfect, 1, nil).Bound()
	if best := Rank(t.Context(), course, flat.Perfect, 1, nil).Best(flat.DistanceGoal, 1)[0]; hurried < best.Distance {
		t.Errorf("the hurried bound %v is under a schedule's %v", hurried, best.Distance)
	}
}

func TestOnlyDominatedLabelsAreDroppedAndMergingLosesNothing(t *testing.T) {
	labels := func() []label {
		return []label{{speed: 300, distance: 10}, {speed: 290, distance: 9}, {speed: 280, distance: 12}, {speed: 279, distance: 13}}
	}
	if kept := (&paretoFront{depth: 1, most: 10}).prune(labels()); len(kept) != 3 || kept[1].speed != 280 {
		t.Errorf("kept %+v", kept)
	}
	if kept := (&paretoFront{depth: 1, most: 2}).prune(labels()); len(kept) != 2 || kept[1].speed != 280 || kept[1].distance != 13 || !kept[1].inflated {
		t.Errorf("merged into %+v", kept)
	}
}
