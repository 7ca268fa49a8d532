package scene

import (
	"maps"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

// track is how a door, a lift or the like moves during a run.
type track struct {
	Model int `json:"model"`
	// Poses are float32: the seconds from which each holds, and then a pose.
	Poses span `json:"poses"`
}

// pose is an origin and then forward, left and up. Those are all zero for something that is gone.
type pose [12]float32

func poseOf(p world.Pose) (packed pose) {
	axes := [3]physics.Vec3{{X: 1}, {Y: 1}, {Z: 1}}
	if p.Gone {
		return packed
	} else if p.Axes != nil {
		axes = *p.Axes
	}
	for i, v := range [...]physics.Vec3{p.Origin, axes[0], axes[1], axes[2]} {
		copy(packed[3*i:], []float32{v.X, v.Y, v.Z})
	}
	return packed
}

// Poses are taken at every poseStride frames. After mostPoses in all, things stay where they are.
const poseStride, mostPoses = 2, 100_000

// packTracks has none for a run that is no replay on a live map.
func (r Run) packTracks(data *arrays) []track {
	tracks := []track{}
	if r.Whole == nil || r.Whole.DepartsAt > 0 || r.Whole.LiveStates == nil || r.Whole.CS16Map() == nil {
		return tracks
	}
	poses, count, msec := map[int][]float32{}, 0, 0
	for frame, w := range r.Whole.Worlds() {
		if frame > 0 {
			msec += int(r.Whole.Inputs[frame-1].Msec)
		}
		if frame%poseStride != 0 || count >= mostPoses {
			continue
		}
		for feature, now := range w.Poses {
			before, packed := poses[feature], poseOf(now)
			if before == nil || pose(before[len(before)-len(packed):]) != packed {
				poses[feature], count = append(append(before, float32(msec)/1000), packed[:]...), count+1
			}
		}
	}
	for _, feature := range slices.Sorted(maps.Keys(poses)) {
		tracks = append(tracks, track{r.Whole.CS16Map().Features[feature].Model, add(data, poses[feature])})
	}
	return tracks
}
