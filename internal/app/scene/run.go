package scene

import (
	"errors"
	"iter"

	"github.com/hopsolve/hopsolve/objectives"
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
}

// RunOf returns the run of a trace.
func RunOf(name string, trace *plan.Trace) Run {
	return shown(name, search.RunOf(trace))
}

func shown(name string, run *search.Run) Run { return Run{name, run.Frames, run.SecondsBeforeTimer()} }

// ReadRun returns the run of a file, to be shown in a scene, or none if that is nil. A file without a world takes the scene's.
func ReadRun(path, name string, in *Scene) ([]Run, error) {
	if in == nil {
		return nil, nil
	}
	recording, err := results.ReadRun(path, results.RunSetting{})
	if errors.Is(err, results.ErrNoWorld) || err == nil && recording.Scene == nil && recording.Played == nil {
		world, _ := search.Course{Map: in.Map, Blocks: in.Blocks}.Scene()
		recording, err = results.ReadRun(path, results.RunSetting{World: world})
	}
	if err != nil {
		return nil, err
	}
	run, err := search.NewRun(recording)
	if err != nil {
		return nil, err
	}
	return []Run{shown(name, run)}, nil
}

type packedRun struct {
	Name       string  `json:"name"`
	TimerStart float64 `json:"timerStart"`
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
	return packedRun{r.Name, r.TimerStart, add(data, values)}, true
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
