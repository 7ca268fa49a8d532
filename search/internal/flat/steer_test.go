package flat

import (
	"testing"

	"github.com/hopsolve/hopsolve/internal/pool"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
)

func TestTheInnerLoopAllocatesNothing(t *testing.T) {
	for _, name := range objectives.ProfileNames() {
		course := &Course{Rules: Rules{cs16.Defaults(), 10, objectives.NewProfile(name)}, Speed: 310, Stages: []Stage{{Kinds: []Kind{Jump}}}}
		script := course.Script([]Hop{{FOG: 2}, {FOG: 2}}, Goal{Distance: 1})
		solver := &Solver{Crew: pool.Crew{Workers: 1, Effort: 1}}
		solver.Steer(t.Context(), []*Script{script}, Glance)
		worker, q := solver.steerers[0], solver.quality(script, Glance, 0)
		starts := script.starts(&worker.steppers[0].keyboard)
		allocations := testing.AllocsPerRun(2, func() {
			worker.beam.Start(starts...)
			if !worker.beam.Run(t.Context(), script.Frames(), q.width, nil) {
				t.Fatal("the beam died")
			}
		})
		if allocations != 0 {
			t.Errorf("%s: %v allocations in a warm beam", name, allocations)
		}
	}
}
