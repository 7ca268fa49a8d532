package pilot

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
)

// Script is frame-exact input for a player who stands at rest. It comes from the
// flat search, for a gap that is too near the limit for a rule of thumb.
type Script struct {
	Inputs []physics.Input
	// The move's Spot must be met to within Tolerance in the direction Along, and only roughly across it.
	Along     xy
	Tolerance float32
}

// mostToPrepare limits the seconds that it takes to get ready for a script.
const mostToPrepare = 8

// playback is a runner who plays a script. It fails for good at the first frame that does.
type playback struct {
	*Pilot
	runner   rules.Runner
	outcome  rules.Outcome
	deadline int32
}

func (c *playback) goesOn() bool { return c.outcome == rules.Alive && c.runner.Frame < c.deadline }

func (c *playback) play(in physics.Input) {
	if c.goesOn() {
		before := c.runner
		c.outcome = c.advance(&before, &c.runner, in)
	}
}

// coast turns the view to a yaw with no key down, until it and the runner are at rest.
func (c *playback) coast(yaw physics.Angle) {
	for r := &c.runner; c.goesOn() && (r.LevelVelocity() != xy{} || c.Keyed && (r.Grip.Yaw != yaw || r.Grip.Turn != 0 || r.Grip.Keys != 0)); {
		c.play(c.Press(&r.Runner, c.Look(&r.Runner, yaw, 0), 0, false))
	}
}

func (p *Pilot) replayScript(r rules.Runner, m Move) {
	script := m.Script
	c := playback{Pilot: p, runner: r, deadline: r.Frame + int32(p.Frames(mostToPrepare))}
	windUp := p.windUp(script)
	c.walkTo(m.Spot)
	if p.Profile.ShortestPressMsec > p.Msec {
		c.sidleTo(m.Spot, script)
	} else {
		c.inchTo(m.Spot, script)
	}
	c.coast(windUp[0])
	for c.goesOn() && c.runner.Stamina > 0 {
		c.play(physics.Input{Yaw: windUp[0]})
	}
	for _, yaw := range windUp[1:] {
		c.play(physics.Input{Yaw: yaw})
	}
	if !c.goesOn() || !c.runner.OnGround {
		return
	}
	c.deadline = math.MaxInt32
	for _, in := range script.Inputs {
		c.play(in)
	}
	if c.outcome == rules.Arrived || c.outcome == rules.Alive && c.runner.OnGround {
		p.settle(&c.runner, &m, c.outcome)
	}
}

// walkTo comes to rest within a few units of the start.
func (c *playback) walkTo(spot xy) {
	const near = 4
	halt := Move{Action: Halt, Target: spot.At(0)}
	for r := &c.runner; c.goesOn() && (r.Ducked || halt.toward(r).Length() > near); {
		if c.play(c.OnGround(&r.Runner, c.groundWish(r, &halt, never))); !r.OnGround {
			c.outcome = rules.Failed
		}
	}
}

// inchTo taps forward or back until the start is met.
func (c *playback) inchTo(spot xy, script *Script) {
	// A held key's first frame moves a player at rest about this far.
	const tap = 0.25
	yaw, r := script.Along.Angle(), &c.runner
	for c.coast(yaw); c.goesOn(); c.coast(yaw) {
		short := spot.Sub(r.At()).Dot(script.Along)
		if geom.Abs(short) <= script.Tolerance {
			return
		}
		key := objectives.Forward
		if short < 0 {
			key = objectives.Back
		}
		in := c.Press(&r.Runner, yaw, key, false)
		if !c.Keyed {
			const weakest = 0.15
			in.Forward = int16(float32(in.Forward) * min(max(physics.Sqrt(geom.Abs(short)/tap), weakest), 1))
		}
		if c.play(in); c.Keyed && geom.Abs(short) > 4*tap {
			c.play(c.Press(&r.Runner, yaw, key, false))
		}
	}
}

// sidleTo is inchTo for fingers whose shortest tap goes too far. The last is made at a slant.
func (c *playback) sidleTo(spot xy, script *Script) {
	r, tap := &c.runner, float32(0)
	for c.coast(script.Along.Angle()); c.goesOn(); {
		short, key := spot.Sub(r.At()).Dot(script.Along), objectives.Forward
		if geom.Abs(short) <= script.Tolerance {
			return
		}
		if short < 0 {
			key = objectives.Back
		}
		share := geom.Abs(short) / max(tap, geom.Abs(short))
		yaw, from := script.Along.Turn(xy{X: share, Y: physics.Sqrt(1 - share*share)}).Angle(), r.At()
		c.coast(yaw)
		for range (c.Profile.ShortestPressMsec + c.Msec - 1) / c.Msec {
			c.play(c.Press(&r.Runner, yaw, key, false))
		}
		c.coast(yaw)
		tap = r.At().Sub(from).Length()
	}
}

// windUp returns a yaw to rest at, and then those that bring a human's view to the
// script's first at the rate with which that goes on.
func (p *Pilot) windUp(script *Script) []physics.Angle {
	yaws := []physics.Angle{script.Inputs[0].Yaw}
	if !p.Keyed {
		return yaws
	}
	turn := int32(int16(script.Inputs[1].Yaw - script.Inputs[0].Yaw))
	for {
		turn -= min(max(turn, -p.MaxTurnChange), p.MaxTurnChange)
		if yaws = append(yaws, yaws[len(yaws)-1]-physics.Angle(turn)); turn == 0 {
			slices.Reverse(yaws)
			return yaws[:len(yaws)-1]
		}
	}
}
