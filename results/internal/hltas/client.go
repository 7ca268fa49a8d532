package hltas

import (
	"cmp"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/results/internal/hlstrafe"
)

// key is one that the client can hold.
type key int

// The keys. Those before jumpKey send a move value.
const (
	forwardKey key = iota
	backKey
	leftKey
	rightKey
	upKey
	downKey
	jumpKey
	duckKey
	useKey
	keyCount
)

// keyNames are those of the commands + and −, and speedNames the variables that say what the keys send.
var (
	keyNames   = []string{"forward", "back", "moveleft", "moveright", "moveup", "movedown", "jump", "duck", "use"}
	speedNames = []string{"cl_forwardspeed", "cl_backspeed", "cl_sidespeed", "cl_upspeed"}
	speedOfKey = [jumpKey]int{0, 1, 2, 2, 3, 3}
)

// client turns keys into the command that reaches the server.
type client struct {
	// down are the keys that are held, pressed those that went down in this frame, and scripted those of the frame before's bulk.
	down, pressed, scripted [keyCount]bool
	speeds                  [4]float32
	// unscaled says that move values are not limited to the top speed.
	unscaled bool
	// spare is the part of a millisecond that the engine carries into the next frame.
	spare float64
	// frames counts those sent.
	frames int
}

func newClient() client { return client{speeds: [...]float32{400, 400, 400, 320}} }

func (c *client) press(k key, down bool) {
	c.pressed[k], c.down[k] = c.pressed[k] || down && !c.down[k], down
}

// share is how much of its speed a key sends.
func (c *client) share(k key) float32 {
	switch {
	case c.pressed[k] && !c.down[k]:
		return 0.25
	case c.pressed[k] && c.frames == 0:
		return 0.75
	case c.pressed[k]:
		return 0.5
	case c.down[k]:
		return 1
	default:
		return 0
	}
}

// hold does Bunnymod XT's part: it presses and releases on a change, and sets each speed so that a key sends all of it at once.
func (c *client) hold(b *bulk, out hlstrafe.Output, top float32) {
	wanted := [keyCount]bool{upKey: b.up, downKey: b.down, jumpKey: out.Jump, duckKey: out.Duck, useKey: b.use}
	sizes := [jumpKey]int16{out.Forward, out.Forward, out.Side, out.Side}
	for k := range keyCount {
		if wanted[k] = wanted[k] || k < upKey && out.Keys&(objectives.Forward<<k) != 0; wanted[k] != c.scripted[k] {
			c.press(k, wanted[k])
		}
		if k < jumpKey && wanted[k] && c.down[k] {
			c.speeds[speedOfKey[k]] = cmp.Or(float32(sizes[k]), top) / c.share(k)
		}
	}
	c.scripted = wanted
}

// send ends the frame.
func (c *client) send(seconds float32, out hlstrafe.Output, top float32) physics.Input {
	sent := func(k key) float32 { return float32(c.speeds[speedOfKey[k]] * c.share(k)) }
	move := physics.Vec3{X: sent(forwardKey) - sent(backKey), Y: sent(rightKey) - sent(leftKey), Z: sent(upKey) - sent(downKey)}
	if length := move.Length(); length > top && !c.unscaled {
		move = move.Scale(top / length)
	}
	button := func(k key) bool { return c.down[k] || c.pressed[k] }
	c.spare += 1000 * float64(seconds)
	in := physics.Input{
		Msec: uint16(c.spare), Yaw: out.Yaw, Pitch: out.Pitch, Forward: cs16.SentMove(move.X), Side: cs16.SentMove(move.Y), Up: cs16.SentMove(move.Z),
		Jump: button(jumpKey), Duck: button(duckKey), Use: button(useKey),
	}
	c.spare, c.pressed, c.frames = c.spare-float64(in.Msec), [keyCount]bool{}, c.frames+1
	return in
}
