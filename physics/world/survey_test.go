package world_test

import (
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

func TestASurveyFindsFloorsAndTriggers(t *testing.T) {
	m := testkit.Must(world.ParseMap(tinyMap()))(t)
	shelf, teleport := testkit.Box(300, -100, 100, 400, 0, 110), m.With(world.Teleport)[0]
	survey := world.Indexed(m, []physics.Box{shelf}).Survey(world.Ducked, testkit.Box(-512, -512, -32, 512, 512, 200))
	want := []world.Span{{Floor: 18, Ceiling: 82, Level: 1, Trigger: teleport, Clear: 34}, {Floor: 128, Ceiling: 200, Level: 1, Clear: 128}}
	if got := survey.Column(350, -50); !slices.Equal(got, want) {
		t.Errorf("under the shelf: %+v", got)
	}
	if got := survey.Column(130, 30); len(got) != 1 || got[0].Floor != 34 || !got[0].Standable() {
		t.Errorf("on the block: %+v", got)
	}
}
