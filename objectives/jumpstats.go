package objectives

import (
	"math"
	"math/bits"

	"github.com/hopsolve/hopsolve/physics/plan"
)

// HullWidth is what the plugins add to the way that the origin travels.
const HullWidth = 32

// JumpStats are the figures that uq_jumpstats prints for a jump.
type JumpStats struct {
	Distance float64 `json:"distance"`
	// Prestrafe is the speed before the jump frame, and so before the speed cap.
	Prestrafe float64 `json:"prestrafe"`
	MaxSpeed  float64 `json:"maxspeed"`
	Gain      float64 `json:"gain"`
	Strafes   int     `json:"strafes"`
	// Sync is the whole percentage of frames with a key down that gained speed.
	Sync       int      `json:"sync"`
	FOG        int      `json:"fog"`
	AirFrames  int      `json:"air_frames"`
	Height     float64  `json:"height"`
	StrafeRows []Strafe `json:"strafe_rows"`
}

// Strafe is one row of the plugin's strafe table.
type Strafe struct {
	Key string `json:"key"`
	// FirstFrame counts from 0 at the start of the trace.
	FirstFrame int `json:"first_frame"`
	Frames     int `json:"frames"`
	// Gain counts only rises above the jump's highest speed so far, and Loss
	// every fall.
	Gain float64 `json:"gain"`
	Loss float64 `json:"loss"`
	Sync int     `json:"sync"`

	keyed, gained int
}

// Measure returns the plugin's figures for a flight of a CS 1.6 trace.
func (f Flight) Measure(trace *plan.Trace) JumpStats {
	distance, _ := f.Reach(trace)
	stats := JumpStats{
		Distance:   distance,
		Prestrafe:  trace.Before(f.TakeOff).Velocity.Horizontal(),
		FOG:        f.FOG,
		AirFrames:  f.AirFrames(),
		Height:     f.Height(trace),
		StrafeRows: f.strafes(trace),
	}
	stats.MaxSpeed = stats.Prestrafe
	for _, state := range trace.States[f.TakeOff:f.Landing] {
		stats.MaxSpeed = max(stats.MaxSpeed, state.Velocity.Horizontal())
	}
	stats.Gain, stats.Strafes = stats.MaxSpeed-stats.Prestrafe, len(stats.StrafeRows)
	keyed, gained := 0, 0
	for _, row := range stats.StrafeRows {
		keyed, gained = keyed+row.keyed, gained+row.gained
	}
	stats.Sync = percent(gained, keyed)
	return stats
}

func percent(part, whole int) int { return 100 * part / max(whole, 1) }

// Reach returns the plugin's distance, and the seconds of the landing frame that
// count toward it. It is the shorter of two readings: to the landing frame's
// origin, and to where the parabola meets the floor.
func (f Flight) Reach(trace *plan.Trace) (distance, seconds float64) {
	if f.Failed {
		return f.failedReach(trace)
	}
	from, last, landing := trace.Before(f.TakeOff), trace.Before(f.Landing), trace.States[f.Landing]
	reach := func(x, y float64) float64 {
		dx, dy, dz := x-float64(from.Origin.X), y-float64(from.Origin.Y), standingZ(trace, landing)-standingZ(trace, from)
		return math.Sqrt(dx*dx+dy*dy+dz*dz) + HullWidth
	}
	toLanding := reach(float64(landing.Origin.X), float64(landing.Origin.Y))
	whole := float64(trace.Inputs[f.Landing].Msec) / 1000
	t, ok := f.TouchDown(trace)
	if !ok {
		return toLanding, whole
	}
	extend := func(at, toward, speed float32) float64 {
		if at < toward {
			return float64(at) + t*math.Abs(float64(speed))
		}
		return float64(at) - t*math.Abs(float64(speed))
	}
	toFloor := reach(extend(last.Origin.X, landing.Origin.X, last.Velocity.X), extend(last.Origin.Y, landing.Origin.Y, last.Velocity.Y))
	if toFloor < toLanding {
		return toFloor, t
	}
	return toLanding, whole
}

// failedReach extends the last frame above the take-off down to its level.
func (f Flight) failedReach(trace *plan.Trace) (distance, seconds float64) {
	from, last := trace.Before(f.TakeOff), trace.Before(f.Landing)
	if gravity, vz := float64(trace.Settings.CS16.Gravity), float64(last.Velocity.Z); gravity > 0 {
		seconds = (math.Sqrt(vz*vz+2*gravity*(standingZ(trace, last)-standingZ(trace, from))) + vz) / gravity
	}
	// A player who stands up in the air is below the level at once.
	seconds = min(seconds, float64(trace.Inputs[f.Landing].Msec)/1000)
	return last.Origin.Sub(from.Origin).AddScaled(float32(seconds), last.Velocity).Horizontal() + HullWidth, seconds
}

// TouchDown returns the seconds from the start of the landing frame until the
// flight's parabola reaches the landing's height, or false if it never does.
func (f Flight) TouchDown(trace *plan.Trace) (float64, bool) {
	first, gravity := trace.States[f.TakeOff], float64(trace.Settings.CS16.Gravity)
	vz := float64(first.Velocity.Z)
	square := vz*vz + 2*gravity*float64(first.Origin.Z-trace.States[f.Landing].Origin.Z)
	if square < 0 || gravity == 0 {
		return 0, false
	}
	return (math.Sqrt(square) + float64(trace.Before(f.Landing).Velocity.Z)) / gravity, true
}

// strafes follows the plugin's rule: a strafe begins on a turning frame in
// which exactly one key is down, and that key is new.
func (f Flight) strafes(trace *plan.Trace) []Strafe {
	rows := []Strafe{}
	var remembered Keys
	speed := trace.Before(f.TakeOff).Velocity.Horizontal()
	top := speed
	for frame := f.TakeOff; frame <= f.Landing; frame++ {
		in := trace.Inputs[frame]
		keys := KeysOf(in)
		if trace.Opposed != nil && trace.Opposed[frame] {
			keys |= Left | Right
		}
		turning := frame == 0 || in.Yaw != trace.Inputs[frame-1].Yaw
		switch count := bits.OnesCount8(uint8(keys)); {
		case count > 1:
			remembered = 0
		case count == 1 && turning && keys != remembered:
			remembered = keys
			rows = append(rows, Strafe{Key: keys.String(), FirstFrame: frame})
		}
		now := trace.States[frame].Velocity.Horizontal()
		if len(rows) > 0 {
			rows[len(rows)-1].add(keys != 0, now-speed, now-top)
		}
		speed, top = now, max(top, now)
	}
	return rows
}

func (s *Strafe) add(keyed bool, change, aboveTop float64) {
	s.Frames++
	s.Gain += max(aboveTop, 0)
	s.Loss += max(-change, 0)
	if keyed {
		s.keyed++
		if change > 0 {
			s.gained++
		}
	}
	s.Sync = percent(s.gained, s.keyed)
}
