package results_test

import (
	"fmt"
	"log"
	"os"

	"github.com/hopsolve/hopsolve/results"
)

// A tape is read, replayed and written as a trace.
func ExampleParseTape() {
	tape, err := results.ParseTape(`# game = q3
# origin = 0 0 100
msec,pitch,yaw,forward,side,up
8,0,0,0,0,0
`)
	if err != nil {
		log.Fatal(err)
	}
	trace, err := tape.Replay()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("falls at", trace.End().Velocity.Z)
	if err := results.WriteTrace(os.Stdout, trace); err != nil {
		log.Fatal(err)
	}
	// Output:
	// falls at -6
	// # game = q3
	// # hopsolve tape, format version 5
	// # origin = 0 0 100
	// # velocity = 0 0 0
	// msec,pitch,yaw,forward,side,up,x,y,z,vx,vy,vz,ground,ducked
	// 8,0,0,0,0,0,0,0,99.9744034,0,0,-6,0,0
}
