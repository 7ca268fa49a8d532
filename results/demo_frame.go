package results

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// Where a frame of play keeps each field.
const (
	spectatorAt, groundAt, waterAt = 80, 84, 88
	velocityAt, originAt, eyeAt    = 92, 104, 124
	healthAt                       = 144
	msecAt, anglesAt, moveAt       = 238, 240, 252
	buttonsAt                      = 266
	settingsAt, settingsBytes      = 288, 56
)

const (
	jumpButton, duckButton    = 2, 4
	useButton                 = 32
	forwardButton, backButton = 8, 16
	leftButton, rightButton   = 512, 1024
	standingEye, duckedEye    = 17, 12
	// halfKey is what a key sends on its first frame.
	halfKey = 200
)

// demoPlayer turns frames of play into what the server received and did.
type demoPlayer struct {
	adjust AdjustSettings
	// count is the frames seen, and played those in which the player took part.
	count, played int
	lastNumber    int64
	hadHealth     bool

	weaponSpeeds []float32
	weaponSpeed  float32
	// settings were made from stored and weaponSpeed.
	stored   [settingsBytes]byte
	settings cs16.Settings
	// waterAccelerate and waterFriction are stored too, but are no Settings.
	waterAccelerate, waterFriction float32
}

func newDemoPlayer(adjust AdjustSettings) *demoPlayer {
	return &demoPlayer{adjust: adjust, weaponSpeeds: objectives.WeaponSpeeds(), weaponSpeed: cs16.Defaults().WeaponSpeed}
}

func floatAt(data []byte, at int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(data[at:]))
}

func vecAt(data []byte, at int) physics.Vec3 {
	return physics.Vec3{X: floatAt(data, at), Y: floatAt(data, at+4), Z: floatAt(data, at+8)}
}

// decode returns false for a frame that repeats the last or has no command.
func (p *demoPlayer) decode(number int64, body []byte) (plan.Frame, bool, error) {
	frame := plan.Frame{Number: p.count}
	repeated := p.count > 0 && number == p.lastNumber
	p.count, p.lastNumber = p.count+1, number
	stored := [settingsBytes]byte(body[settingsAt:])
	if repeated || body[msecAt] == 0 || stored == [settingsBytes]byte{} {
		return frame, false, nil
	}
	origin, velocity, angles, move := vecAt(body, originAt), vecAt(body, velocityAt), vecAt(body, anglesAt), vecAt(body, moveAt)
	for _, v := range [...]physics.Vec3{origin, velocity, angles, move} {
		if !(v.Length() <= plan.MaxCoordinate) {
			return frame, false, errors.New("a position, velocity or command is not a number in range")
		}
	}
	if newWeapon := p.noticeWeapon(move); newWeapon || !bytes.Equal(stored[:], p.stored[:]) {
		if err := p.readSettings(stored); err != nil {
			return frame, false, err
		}
	}
	buttons, eye, alive := binary.LittleEndian.Uint16(body[buttonsAt:]), floatAt(body, eyeAt), int32At(body, healthAt) > 0
	frame.Input = physics.Input{
		Msec: uint16(body[msecAt]), Pitch: sentAngle(angles.X), Yaw: sentAngle(angles.Y),
		Forward: cs16.SentMove(move.X), Side: cs16.SentMove(move.Y), Up: cs16.SentMove(move.Z),
		Jump: buttons&jumpButton != 0, Duck: buttons&duckButton != 0, Use: buttons&useButton != 0,
	}
	frame.State.Player = cs16.Player{
		Origin: origin, Velocity: velocity, OnGround: int32At(body, groundAt) != 0, Ducked: eye == duckedEye,
		Water: uint8(min(max(int32At(body, waterAt), 0), 3)),
	}
	frame.Settings, frame.HullUnknown = p.settings, eye != duckedEye && eye != standingEye
	frame.Opposed = opposed(keysOf(buttons))
	// Health is 0 until the server first sends it.
	p.hadHealth = p.hadHealth || alive
	if frame.Absent = p.hadHealth && !alive || int32At(body, spectatorAt) != 0; !frame.Absent {
		p.played++
	}
	return frame, true, nil
}

func keysOf(buttons uint16) (keys objectives.Keys) {
	for i, button := range [...]uint16{forwardButton, backButton, leftButton, rightButton} {
		if buttons&button != 0 {
			keys |= objectives.Forward << i
		}
	}
	return keys
}

func opposed(keys objectives.Keys) bool {
	const along, across = objectives.Forward | objectives.Back, objectives.Left | objectives.Right
	return keys&along == along || keys&across == across
}

// sentAngle cuts a stored one as the network does.
func sentAngle(degrees float32) physics.Angle {
	return physics.Angle(int64(float64(degrees) * physics.FullTurn / 360))
}

// noticeWeapon reads the weapon's speed, which a demo does not store, from the
// move values: the client scales them down to it. It reports a change.
func (p *demoPlayer) noticeWeapon(move physics.Vec3) bool {
	length := move.Length()
	for _, speed := range p.weaponSpeeds {
		if speed != halfKey && speed != p.weaponSpeed && max(length-speed, speed-length) < 0.01 {
			p.weaponSpeed = speed
			return true
		}
	}
	return false
}

func (p *demoPlayer) readSettings(stored [settingsBytes]byte) error {
	value := func(i int) float32 { return floatAt(stored[:], 4*i) }
	settings := plan.Settings{Game: plan.CS16, CS16: cs16.Settings{
		Gravity: value(0), StopSpeed: value(1), ServerSpeed: value(2), Accelerate: value(4), AirAccelerate: value(5),
		Friction: value(7), EdgeFriction: value(8), Bounce: value(11), StepSize: value(12), MaxVelocity: value(13),
		WeaponSpeed: p.weaponSpeed,
	}}
	for _, setting := range settings.All() {
		// A server may write "no limit" as a number past those that are simulated.
		if nearest := settings.Nearest(setting.Name, setting.Value); actAlike(setting.Name, setting.Value, nearest) {
			_ = settings.Set(setting.Name, nearest)
		}
	}
	if err := p.adjust.apply(&settings); err != nil {
		return err
	}
	p.stored, p.settings, p.waterAccelerate, p.waterFriction = stored, settings.CS16, value(6), value(9)
	return settings.Validate()
}

func (p *demoPlayer) notes() []string {
	const legalAccelerate, legalFriction = 10, 1
	if p.waterAccelerate == legalAccelerate && p.waterFriction == legalFriction {
		return nil
	}
	return []string{fmt.Sprintf("sv_wateraccelerate is %v and sv_waterfriction %v; the legal values are %d and %d.",
		p.waterAccelerate, p.waterFriction, legalAccelerate, legalFriction)}
}
