package lanes

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
)

// twin defines what each stage does. gen/stages.go has the same stages in AVX2.
var twin = kernel{"go", capGo, frictionGo, aimGo, wishGo, flyGo, landGo, walkGo, measureGo}

func square(x, y float32) float32 { return float32(x*x) + float32(y*y) }

func clamp(x, limit float32) float32 { return smaller(larger(x, -limit), limit) }

func capGo(b *Batch, n int, k *constants) {
	for i := range b.VX[:n] {
		if speed := physics.Sqrt(square(b.VX[i], b.VY[i]) + k.capVZSquare); speed > k.capLimit {
			scale := float32(float64(k.capLimit/speed) * cs16.CapPenalty)
			b.VX[i] *= scale
			b.VY[i] *= scale
		}
	}
}

func frictionGo(b *Batch, n int, k *constants) {
	for i := range b.VX[:n] {
		scale := float32(1)
		if speed := physics.Sqrt(square(b.VX[i], b.VY[i])); speed >= cs16.StopEpsilon {
			scale = larger(speed-float32(k.friction*(larger(speed, k.stopSpeed)*k.tau)), 0) / speed
		}
		b.VX[i], b.VY[i] = b.VX[i]*scale*k.drag, b.VY[i]*scale*k.drag
	}
}

func aimGo(b *Batch, n int, _ *constants) {
	for i := range b.VX[:n] {
		b.Yaw[i] = int32(Aim(b.VX[i], b.VY[i], b.Along[i], b.TowardY[i]) - physics.Angle(b.KeyYaw[i]))
	}
}

func wishGo(b *Batch, n int, k *constants) {
	for i := range b.VX[:n] {
		facing, forward, side := k.facings[physics.Angle(b.Yaw[i])], b.Forward[i]*k.slow, b.Side[i]*k.slow
		x, y := float32(forward*facing.X)+float32(side*facing.Y), float32(forward*facing.Y)-float32(side*facing.X)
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

func flyGo(b *Batch, n int, k *constants) {
	for i := range b.VX[:n] {
		vx, vy := accelerated(b, i, k)
		travel(b, i, vx, vy, k.tau, k.maxVelocity)
	}
}

func walkGo(b *Batch, n int, k *constants) {
	for i := range b.VX[:n] {
		vx, vy := accelerated(b, i, k)
		if physics.Sqrt(square(vx, vy)) < 1 {
			vx, vy = 0, 0
		}
		travel(b, i, vx, vy, k.tau, k.maxVelocity)
	}
}

// landGo is a frame that meets the floor on its way, and slides on along it.
func landGo(b *Batch, n int, k *constants) {
	firstLeg := func(at *float32, v float32) float32 {
		*at += float32(k.fraction * (*at + float32(k.tau*v) - *at))
		if flipSign(v, v) < cs16.StopEpsilon {
			return 0
		}
		return v
	}
	for i := range b.VX[:n] {
		vx, vy := accelerated(b, i, k)
		travel(b, i, firstLeg(&b.X[i], vx), firstLeg(&b.Y[i], vy), k.timeLeft, k.maxVelocity)
	}
}

func measureGo(b *Batch, n int, _ *constants) {
	for i := range b.VX[:n] {
		b.Speed[i], b.Heading[i] = physics.Sqrt(square(b.VX[i], b.VY[i])), direction(b.VX[i], b.VY[i])
	}
}
