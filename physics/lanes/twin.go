package lanes

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
)

var (
	// fastest is AVX2 where the processor has it, which is compiled from the twin below.
	fastest = kernel{capSpeed, friction, aim, wish, fly, land, walk, fall, measure}
	twin    = kernel{capSpeedGo, frictionGo, aimGo, wishGo, flyGo, landGo, walkGo, fallGo, measureGo}
)

func square(x, y float32) float32 { return float32(x*x) + float32(y*y) }

func clamp(x, limit float32) float32 { return smaller(larger(x, -limit), limit) }

//vector:loop twice
func capSpeedGo(b *Batch, n int, k *constants) {
	for i := range n {
		if speed := physics.Sqrt(square(b.VX[i], b.VY[i]) + k.capVZSquare); speed > k.capLimit {
			scale := float32(float64(k.capLimit/speed) * cs16.CapPenalty)
			b.VX[i] *= scale
			b.VY[i] *= scale
		}
	}
}

//vector:loop twice
func frictionGo(b *Batch, n int, k *constants) {
	for i := range n {
		scale := float32(1)
		if speed := physics.Sqrt(square(b.VX[i], b.VY[i])); speed >= cs16.StopEpsilon {
			scale = larger(speed-float32(k.friction*(larger(speed, k.stopSpeed)*k.tau)), 0) / speed
		}
		b.VX[i], b.VY[i] = b.VX[i]*scale*k.drag, b.VY[i]*scale*k.drag
	}
}

// aimGo and wishGo have two loops, each short enough that its passes overlap.
//
//vector:loop twice
func aimGo(b *Batch, n int, k *constants) { //nolint:revive // Every stage takes the constants.
	for i := range n {
		b.wishX[i], b.wishY[i] = aimed(b.VX[i], b.VY[i], b.Along[i], b.TowardY[i])
	}
	for i := range n {
		b.Yaw[i] = int32(yawOf(b.wishX[i], b.wishY[i]) - physics.Angle(b.KeyYaw[i]))
	}
}

//vector:loop twice
func wishGo(b *Batch, n int, k *constants) {
	for i := range n {
		facing, forward, side := k.facings[physics.Angle(b.Yaw[i])], b.Forward[i]*k.slow, b.Side[i]*k.slow
		b.wishX[i], b.wishY[i] = float32(forward*facing.X)+float32(side*facing.Y), float32(forward*facing.Y)-float32(side*facing.X)
	}
	for i := range n {
		x, y := b.wishX[i], b.wishY[i]
		length := physics.Sqrt(square(x, y))
		inverse := 1 / larger(length, tiny)
		b.wishX[i], b.wishY[i], b.wishSpeed[i] = x*inverse, y*inverse, smaller(length, k.maxSpeed)
	}
}

// accelerated returns a lane's velocity after its wish.
func accelerated(b *Batch, i int, k *constants) (vx, vy float32) {
	x, y, speed := b.wishX[i], b.wishY[i], b.wishSpeed[i]
	room := smaller(speed, k.wishLimit) - (float32(b.VX[i]*x) + float32(b.VY[i]*y))
	amount := larger(smaller(room, k.gainFirst*speed*k.gainSecond), 0)
	return b.VX[i] + float32(amount*x), b.VY[i] + float32(amount*y)
}

// travel moves a lane for a time and stores its velocity.
func travel(b *Batch, i int, vx, vy, time, maxVelocity float32) {
	b.X[i] += float32(time * vx)
	b.Y[i] += float32(time * vy)
	b.VX[i], b.VY[i] = clamp(vx, maxVelocity), clamp(vy, maxVelocity)
}

//vector:loop twice
func flyGo(b *Batch, n int, k *constants) {
	for i := range n {
		vx, vy := accelerated(b, i, k)
		travel(b, i, vx, vy, k.tau, k.maxVelocity)
	}
}

//vector:loop twice
func walkGo(b *Batch, n int, k *constants) {
	for i := range n {
		vx, vy := accelerated(b, i, k)
		if physics.Sqrt(square(vx, vy)) < 1 {
			vx, vy = 0, 0
		}
		travel(b, i, vx, vy, k.tau, k.maxVelocity)
	}
}

// landGo is a frame that meets the floor on its way, and slides on along it.
//
//vector:loop twice
func landGo(b *Batch, n int, k *constants) {
	for i := range n {
		vx, vy := accelerated(b, i, k)
		travel(b, i, firstLeg(&b.X[i], vx, k), firstLeg(&b.Y[i], vy, k), k.timeLeft, k.maxVelocity)
	}
}

// firstLeg moves one coordinate up to the floor, and returns the velocity that is left.
func firstLeg(at *float32, v float32, k *constants) float32 {
	*at += float32(k.fraction * (*at + float32(k.tau*v) - *at))
	if flipSign(v, v) < cs16.StopEpsilon {
		return 0
	}
	return v
}

//vector:loop twice
func fallGo(b *Batch, n int, k *constants) {
	for i := range n {
		vz := clamp(b.VZ[i]-k.firstFall, k.maxVelocity)
		b.Z[i], b.VZ[i] = b.Z[i]+float32(k.tau*vz), clamp(vz-k.secondFall, k.maxVelocity)
	}
}

//vector:loop twice
func measureGo(b *Batch, n int, k *constants) { //nolint:revive // Every stage takes the constants.
	for i := range n {
		b.Speed[i], b.Heading[i] = physics.Sqrt(square(b.VX[i], b.VY[i])), direction(b.VX[i], b.VY[i])
	}
}
