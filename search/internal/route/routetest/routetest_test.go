package routetest

import (
	"testing"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
)

func TestARunnerStandsOnTheFloorWithAWayToTheGoal(t *testing.T) {
	r := Rules(t, objectives.TAS, server.Setup{Boxes: []physics.Box{Floor}}, Goal(1000))
	runner := Standing(t, r, 0, 250)
	_, guides := Guides(t, r)
	if ahead, known := guides[0].Look(runner.Rest()); !runner.OnGround || !known || !ahead.Joined {
		t.Errorf("the runner %+v has the prospect %+v", runner.Player, ahead)
	}
}
