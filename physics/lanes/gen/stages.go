package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These repeat constants of packages cs16 and lanes. The kernel's tests fail
// if one differs.
const (
	fullTurn        = 65536
	capPenalty      = 0.8
	stopEpsilon     = 0.1
	leastSideways   = 1e-5
	tiny            = 1e-30
	countsPerRadian = fullTurn / (2 * math.Pi)

	atan1 = 0.9998660 * countsPerRadian
	atan3 = -0.3302995 * countsPerRadian
	atan5 = 0.1801410 * countsPerRadian
	atan7 = -0.0851330 * countsPerRadian
	atan9 = 0.0208351 * countsPerRadian
)

// stages writes what ../twin.go defines, operation for operation. Nothing is
// fused, since the game fuses nothing.
func (g *generator) stages() {
	g.capStage()
	g.frictionStage()
	g.aimStage()
	g.wishStage()
	g.moveStage("fly", 2, func(vx, vy wide) (wide, wide) { return vx, vy }, "tau")
	g.moveStage("land", 1, g.firstLeg, "timeLeft")
	g.moveStage("walk", 2, g.stopCrawl, "tau")
	g.measureStage()
}

func (g *generator) velocity() (vx, vy wide) { return g.load(g.field("VX")), g.load(g.field("VY")) }

func (g *generator) capStage() {
	g.begin("cap", 2)
	limit, fall := g.constant("capLimit"), g.constant("capVZSquare")
	g.loop(func() {
		vx, vy := g.velocity()
		speed := g.sqrt(g.add(g.square(vx, vy), fall))
		scale, over := g.timesDouble(g.div(limit, speed), capPenalty), g.compare(speed, greater, limit)
		g.store("VX", g.choose(over, g.mul(vx, scale), vx))
		g.store("VY", g.choose(over, g.mul(vy, scale), vy))
	})
}

// timesDouble multiplies in float64 and rounds once.
func (g *generator) timesDouble(a wide, factor float64) wide {
	by := g.literal64(math.Float64bits(factor))[0]
	return g.each(func(vector int) operand.Op {
		whole := a[vector].(reg.VecVirtual)
		low, high := g.YMM(), g.YMM()
		g.VEXTRACTF128(operand.U8(1), whole, high.AsX())
		g.VCVTPS2PD(whole.AsX(), low)
		g.VCVTPS2PD(high.AsX(), high)
		for _, half := range []reg.VecVirtual{low, high} {
			g.VMULPD(by, half, half)
			g.VCVTPD2PSY(half, half.AsX())
		}
		g.VINSERTF128(operand.U8(1), high.AsX(), low, low)
		return low
	})
}

func (g *generator) frictionStage() {
	g.begin("friction", 2)
	friction, stop, tau, drag := g.constant("friction"), g.constant("stopSpeed"), g.constant("tau"), g.constant("drag")
	g.loop(func() {
		vx, vy := g.velocity()
		speed := g.sqrt(g.square(vx, vy))
		left := g.larger(g.sub(speed, g.mul(g.mul(g.larger(speed, stop), tau), friction)), g.number(0))
		scale := g.choose(g.compare(speed, less, g.number(stopEpsilon)), g.number(1), g.div(left, speed))
		g.store("VX", g.mul(g.mul(vx, scale), drag))
		g.store("VY", g.mul(g.mul(vy, scale), drag))
	})
}

// aimStage has two loops, each short enough that its passes overlap. The
// direction waits in the wish arrays between them.
func (g *generator) aimStage() {
	g.begin("aim", 2)
	g.passes("sideways", func() {
		vx, vy := g.velocity()
		along := g.load(g.field("Along"))
		alongSquare := g.mul(along, along)
		sideways := g.sqrt(g.larger(g.sub(g.square(vx, vy), alongSquare), g.mul(alongSquare, g.number(leastSideways))))
		sideways = g.flipSign(sideways, g.sub(g.load(g.field("TowardY")), vy))
		g.store("wishX", g.sub(g.mul(along, vx), g.mul(sideways, vy)))
		g.store("wishY", g.add(g.mul(along, vy), g.mul(sideways, vx)))
	})
	g.loop(func() {
		counts := g.unary(func(from, to operand.Op) { g.VCVTPS2DQ(from, to) }, g.direction("wishX", "wishY"))
		g.store("Yaw", g.and(g.binary(g.VPSUBD, counts, g.field("KeyYaw")), g.bits(fullTurn-1)))
	})
}

// direction returns the angle of two fields in counts.
func (g *generator) direction(x, y string) wide {
	absX, absY := g.abs(g.load(g.field(x))), g.abs(g.load(g.field(y)))
	steep := g.compare(absY, greater, absX)
	t := g.div(g.smaller(absX, absY), g.larger(g.larger(absX, absY), g.number(tiny)))
	t2 := g.mul(t, t)
	t4 := g.mul(t2, t2)
	early := g.add(g.mul(t2, g.number(atan3)), g.number(atan1))
	late := g.add(g.add(g.mul(t2, g.number(atan7)), g.number(atan5)), g.mul(t4, g.number(atan9)))
	counts := g.add(g.mul(early, t), g.mul(late, g.mul(t4, t)))
	counts = g.choose(steep, g.sub(g.load(g.number(fullTurn/4)), counts), counts)
	counts = g.choose(g.load(g.field(x)), g.sub(g.load(g.number(fullTurn/2)), counts), counts)
	return g.flipSign(counts, g.load(g.field(y)))
}

func (g *generator) wishStage() {
	g.begin("wish", 2)
	slow, maxSpeed, table := g.constant("slow"), g.constant("maxSpeed"), g.GP64()
	g.MOVQ(g.sharedField("facings"), table)
	g.passes("axes", func() {
		cos, sin := g.facing(table)
		forward, side := g.mul(slow, g.field("Forward")), g.mul(slow, g.field("Side"))
		g.store("wishX", g.add(g.mul(forward, cos), g.mul(side, sin)))
		g.store("wishY", g.sub(g.mul(forward, sin), g.mul(side, cos)))
	})
	g.loop(func() {
		x, y := g.load(g.field("wishX")), g.load(g.field("wishY"))
		length := g.sqrt(g.square(x, y))
		g.store("wishSpeed", g.smaller(length, maxSpeed))
		inverse := g.div(g.load(g.number(1)), g.larger(length, g.number(tiny)))
		g.store("wishX", g.mul(x, inverse))
		g.store("wishY", g.mul(y, inverse))
	})
}

// facing looks up each lane's yaw. Plain loads and blends beat a gather.
func (g *generator) facing(table reg.Register) (x, y wide) {
	const facingBytes, evens, odds = 8, 0x88, 0xdd
	for _, yaws := range g.field("Yaw") {
		// These orders put the lanes back in sequence after the shuffles.
		var pairs [2]reg.VecVirtual
		for half, lanes := range [2][4]int{{0, 1, 4, 5}, {2, 3, 6, 7}} {
			for place, lane := range lanes {
				yaw, entry := g.GP64(), g.YMM()
				g.MOVWQZX(yaws.(operand.Mem).Offset(lane*laneBytes), yaw)
				g.VBROADCASTSD(operand.Mem{Base: table, Index: yaw, Scale: facingBytes}, entry)
				if place == 0 {
					pairs[half] = entry
				} else {
					g.VBLENDPD(operand.U8(1<<place), entry, pairs[half], pairs[half])
				}
			}
		}
		first, second := g.YMM(), g.YMM()
		g.VSHUFPS(operand.U8(evens), pairs[1], pairs[0], first)
		g.VSHUFPS(operand.U8(odds), pairs[1], pairs[0], second)
		x, y = append(x, first), append(y, second)
	}
	return x, y
}

// moveStage accelerates, lets adjust change the velocity, and travels for the
// constant that time names.
func (g *generator) moveStage(name string, vectors int, adjust func(vx, vy wide) (wide, wide), time string) {
	g.begin(name, vectors)
	limit, first, second := g.constant("wishLimit"), g.constant("gainFirst"), g.constant("gainSecond")
	seconds, most := g.constant(time), g.constant("maxVelocity")
	least := g.same(g.xor(most, g.bits(signBit))[0])
	g.loop(func() {
		vx, vy := g.velocity()
		along := g.add(g.mul(vx, g.field("wishX")), g.mul(vy, g.field("wishY")))
		room := g.sub(g.smaller(limit, g.field("wishSpeed")), along)
		amount := g.larger(g.smaller(room, g.mul(g.mul(first, g.field("wishSpeed")), second)), g.number(0))
		vx, vy = adjust(g.add(vx, g.mul(amount, g.field("wishX"))), g.add(vy, g.mul(amount, g.field("wishY"))))
		g.store("X", g.add(g.mul(seconds, vx), g.field("X")))
		g.store("Y", g.add(g.mul(seconds, vy), g.field("Y")))
		g.store("VX", g.smaller(g.larger(vx, least), most))
		g.store("VY", g.smaller(g.larger(vy, least), most))
	})
}

func (g *generator) stopCrawl(vx, vy wide) (wide, wide) {
	moving := g.compare(g.sqrt(g.square(vx, vy)), greaterEqual, g.number(1))
	return g.and(vx, moving), g.and(vy, moving)
}

func (g *generator) firstLeg(vx, vy wide) (wide, wide) {
	leg := func(position string, v wide) wide {
		at := g.load(g.field(position))
		way := g.sub(g.add(at, g.mul(g.constant("tau"), v)), at)
		g.store(position, g.add(at, g.mul(g.constant("fraction"), way)))
		return g.and(v, g.compare(g.abs(v), greaterEqual, g.number(stopEpsilon)))
	}
	return leg("X", vx), leg("Y", vy)
}

func (g *generator) measureStage() {
	g.begin("measure", 2)
	g.loop(func() {
		g.store("Speed", g.sqrt(g.square(g.velocity())))
		g.store("Heading", g.direction("VX", "VY"))
	})
}
