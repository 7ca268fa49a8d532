// Package swerve proves how much distance a limit on strafes costs one flight.
//
// Gaining speed takes turning, and within a strafe every turn is to one side. So a flight
// of few strafes either swings far off its line or gains less than it could. A dynamic
// programme over the heading finds the least that the two can cost together. Every step of
// it errs toward less: docs/method.md has the argument.
package swerve

import (
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/flat"
)

const (
	// gainShare is the part of lost speed that is charged whatever the heading.
	gainShare = 0.96
	// A turn of more than widestTurn cells in one frame leaves a player slow.
	widestTurn = headings * 75 / 360
	// rounding is more than float32, and a landing's last bit of a frame, can move the result.
	rounding = 0.01
	// mostWork is the frames times strafes that are worth the time.
	mostWork = 20_000
)

// frame is one of a flight in which all possible speed is gained.
type frame struct {
	*flat.Drive
	// speed is the one after it, and seconds the time for which its travel counts.
	speed, seconds float64
}

// Loss returns a distance by which any steering of a flight, begun no faster than some speed,
// falls short of what the model gives it. It is 0 where nothing is proven.
func Loss(ctx context.Context, m *flat.Model, f *flat.Flight, speed float64) float64 {
	frames, strafes, start := framesOf(m, f, speed), m.Profile.Strafes, speed
	if strafes == 0 || strafes >= len(frames) || strafes*len(frames) > mostWork {
		return 0
	}
	// rows[n] is the least loss from each heading, while strafing left with n changes of side in hand.
	rows, leftward := make([]row, strafes), make([]row, strafes)
	// price is the loss for each unit of speed squared that is not gained, and
	// curvature bounds the second derivative of a row.
	var price, curvature, slack float64
	var turner turner
	for i, fr := range slices.Backward(frames) {
		if ctx.Err() != nil {
			return 0
		}
		price, curvature = price+gainShare*fr.seconds/(2*fr.speed), curvature+fr.seconds*fr.speed
		slack += turner.prepare(fr, start, price, curvature)
		for n := range rows {
			turner.turn(&leftward[n], &rows[n])
		}
		slow := float32(lossOnceSlow(frames, i, start) + slack)
		for n := range rows {
			rows[n].chooseSide(leftward[max(n-1, 0):n+1], slow)
		}
	}
	return max(float64(slices.Min(rows[strafes-1][:headings]))-slack-sag(curvature)-rounding, 0)
}

// framesOf returns nil for a flight to which the argument does not apply.
func framesOf(m *flat.Model, f *flat.Flight, speed float64) (frames []frame) {
	for i := range f.Frames {
		e := &f.Frames[i].Events[0]
		if m.Pieces > 1 || e.Walked || speed < 3*m.Drive(e).Limit {
			return nil
		}
		// The velocity limit would turn a player for free.
		if speed = m.Fastest(speed, e); speed >= float64(m.Settings.MaxVelocity) {
			return nil
		}
		frames = append(frames, frame{m.Drive(e), speed, m.Tau * f.Frames[i].Weight})
	}
	return frames
}

// mostLag returns how far under a frame's speed it leaves a player, to first order, never to
// have gained between two speeds.
func (fr frame) mostLag(from, to float64) float64 { return (to*to - from*from) / (2 * fr.speed) }

// lossOnceSlow returns the least loss from frame i on if that turns wider than widestTurn,
// beyond what may have been charged already.
func lossOnceSlow(frames []frame, i int, start float64) (loss float64) {
	sin, cos := math.Sincos(widestTurn * radiansPerCell)
	first := frames[i]
	// The push must carry the player that far aside, and leave no more than its limit along itself.
	half := (first.speed*cos + first.Limit) / 2
	speed := min(first.Most/sin, half+math.Sqrt(half*half+first.Limit*first.speed))
	for k, fr := range frames[i:] {
		if k > 0 {
			speed = math.Sqrt(speed*speed + fr.Gain)
		}
		loss += fr.seconds * max(fr.speed-speed-fr.mostLag(start, first.speed), 0)
	}
	return loss
}
