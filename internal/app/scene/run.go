package scene

import (
	"errors"
	"iter"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// Run is some movement, under a name.
type Run struct {
	Name string
	// Frames begins with the start, as a recording does.
	Frames iter.Seq2[plan.Frame, error]
	// TimerStart is in seconds. Two runs are shown so that their timers start together.
	TimerStart float64
	// Whole is nil for a recording that is only streamed.
	Whole *search.Run
	Role  RunRole
}

// RunRole says why a run is shown, if not as part of an answer's own runs.
type RunRole string

// One that is Beside is there to be compared with the first. A Line has no player on it.
const (
	Beside RunRole = "beside"
	Line   RunRole = "line"
)

// RunOf returns the run of a trace.
func RunOf(name string, trace *plan.Trace) Run {
	return shown(name, search.RunOf(trace))
}

func shown(name string, run *search.Run) Run {
	return Run{Name: name, Frames: run.Frames, TimerStart: run.SecondsBeforeTimer(), Whole: run}
}

// ReadRun returns the run of a file, to be shown beside those of a scene, or none if that is nil. It refuses one from another world.
func ReadRun(path, name string, in *Scene) ([]Run, error) {
	if in == nil {
		return nil, nil
	}
	recording, err := results.ReadRun(path, results.RunSetting{})
	fits := err == nil && OfPlan(recording.Scene).World() == in.World()
	if errors.Is(err, results.ErrNoWorld) || err == nil && recording.Scene == nil && (recording.Played == nil || recording.Source == plan.FromTrace) {
		world, _ := search.Course{Map: in.Map, Blocks: in.Blocks}.Scene()
		recording, err = results.ReadRun(path, results.RunSetting{World: world})
		fits = err == nil && recording.Scene != nil && recording.StandsOnScene()
	}
	if err != nil {
		return nil, err
	}
	if !fits {
		return nil, fault.BadInput("%s was not made on this map or course, so it cannot be shown there", name)
	}
	run, err := search.NewRun(recording)
	if err != nil {
		return nil, err
	}
	other := shown(name, run)
	other.Role = Beside
	return []Run{other}, nil
}

type packedRun struct {
	Name       string  `json:"name"`
	TimerStart float64 `json:"timerStart"`
	// Time is that of its timer, or of all of it.
	Time   float64 `json:"time"`
	Role   RunRole `json:"role"`
	Tracks []track `json:"tracks"`
	// Samples are float32, in the order of sample.
	Samples span `json:"samples"`
}

// sample is the player after a frame: seconds, x, y, z, yaw, pitch, speed, FOG, frame and flags.
type sample [10]float32

// mostSamples is over half an hour of 10 ms frames. A longer run is shown by every second frame, and so on.
const mostSamples = 200_000

// pack reports false for a run without frames. One that cannot be read to its end is shown that far.
func (r Run) pack(data *arrays) (packedRun, bool) {
	var samples []sample
	var before plan.State
	frames, msec, stay, fog, stride := -1, 0, 0, 0, 1
	for frame, err := range r.Frames {
		if err != nil {
			break
		}
		in, at := frame.Input, frame.State
		if frames++; frames > 0 {
			msec += int(in.Msec)
		}
		if before.OnGround {
			stay++
			fog = stay
		} else {
			stay = 0
		}
		if len(samples) == mostSamples {
			samples, stride = thinned(samples), 2*stride
		}
		if frames%stride == 0 && !frame.Absent {
			samples = append(samples, sample{
				float32(msec) / 1000, at.Origin.X, at.Origin.Y, at.Origin.Z, float32(in.Yaw.Signed()), float32(in.Pitch.Signed()),
				float32(at.Velocity.Horizontal()), float32(fog), float32(frames), float32(flagsOf(before, frame)),
			})
		}
		before = at
	}
	if len(samples) < 2 {
		return packedRun{}, false
	}
	values := make([]float32, 0, len(samples)*len(sample{}))
	for _, s := range samples {
		values = append(values, s[:]...)
	}
	if r.Whole != nil && r.Whole.Timer != nil && r.TimerStart == r.Whole.SecondsBeforeTimer() {
		msec = r.Whole.Msec(*r.Whole.Timer)
	}
	return packedRun{r.Name, r.TimerStart, float64(msec) / 1000, r.Role, []track{}, add(data, values)}, true
}

func thinned(samples []sample) []sample {
	for i := range len(samples) / 2 {
		samples[i] = samples[2*i]
	}
	return samples[:len(samples)/2]
}

// flagsOf has the four bits of objectives.Keys, and then jump, duck, on the ground, ducked, a left and a
// right strafe, and teleported.
func flagsOf(before plan.State, frame plan.Frame) int {
	// A recording shows a teleport only by its distance.
	const longestMove = 128
	in, at := frame.Input, frame.State
	flags, side := int(objectives.KeysOf(in)), objectives.PushSide(in, before.Velocity, at.Velocity)
	for flag, set := range [...]bool{in.Jump || in.Up > 0, in.Duck || in.Up < 0, at.OnGround, at.Ducked, side > 0, side < 0, at.Events.Teleported || at.Origin.Sub(before.Origin).Length() > longestMove} {
		if set {
			flags |= 1 << (4 + flag)
		}
	}
	return flags
}
