package results

import (
	"bytes"
	"encoding/binary"
	"iter"
	"math"
	"strings"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// botFrames gathers those of a replay bot's file, which has neither settings nor the hull.
type botFrames struct {
	settings cs16.Settings
	frames   []plan.Frame
	keys     objectives.Keys
}

func newBotFrames(setting RunSetting) (*botFrames, error) {
	settings := plan.Defaults(plan.CS16)
	err := setting.Adjust.apply(&settings)
	return &botFrames{settings: settings.CS16}, err
}

// add gives the input the move values that a keyboard sends.
func (b *botFrames) add(in physics.Input, keys objectives.Keys, state cs16.Player) *plan.Frame {
	in.Msec = navMsec
	in.Forward, in.Side = keys.Move(b.keys, b.settings.MaxSpeed())
	b.keys = keys
	b.frames = append(b.frames, plan.Frame{
		Number: len(b.frames), Input: in, State: plan.State{Player: state}, Settings: b.settings, Opposed: opposed(keys), HullUnknown: true,
	})
	return &b.frames[len(b.frames)-1]
}

func (b *botFrames) all() iter.Seq2[plan.Frame, error] {
	return func(yield func(plan.Frame, error) bool) {
		for _, frame := range b.frames {
			if !yield(frame, nil) {
				return
			}
		}
	}
}

func checkRecords(count int) error {
	return fault.Range("the number of records", count, 2, plan.MaxFrames)
}

// readNav reads a file of KZ Rush PubBot. It runs from the start of the timer to its stop, if it is that bot's own.
func readNav(data []byte, setting RunSetting) (*plan.Recording, error) {
	size := binary.Size(navRecord{})
	if len(data)%size != 0 {
		return nil, fault.BadInput("a replay bot's file has records of %d bytes, and this has %d bytes: it is cut short, or of another kind", size, len(data))
	}
	b, err := newBotFrames(setting)
	if err = fault.First(err, checkRecords(len(data)/size)); err != nil {
		return nil, err
	}
	records := make([]navRecord, len(data)/size)
	if err := binary.Read(bytes.NewReader(data), binary.LittleEndian, records); err != nil {
		return nil, err
	}
	for i, r := range records {
		if !(r.Origin.Length()+max(r.Pitch, -r.Pitch)+max(r.Yaw, -r.Yaw) <= plan.MaxCoordinate) {
			return nil, fault.BadInput("record %d, at byte %d: its place or its view is not a number in range", i+1, i*size)
		}
	}
	// A record has a frame's keys, and the place that the frame starts from. The last frame goes on as the one before.
	const jump, duck, ground = 1 << 6, 1 << 5, 1 << 7
	b.add(physics.Input{Yaw: physics.AngleFromDegrees(float64(records[0].Yaw))}, 0, cs16.Player{Origin: records[0].Origin, OnGround: records[0].Flags&ground != 0})
	for i, r := range records {
		next, keys := records[min(i+1, len(records)-1)], objectives.Keys(0)
		for bit, key := range [...]objectives.Keys{objectives.Right, objectives.Left, objectives.Back, objectives.Forward} {
			keys |= key * objectives.Keys(r.Flags>>bit&1)
		}
		in := physics.Input{Pitch: physics.AngleFromDegrees(float64(r.Pitch)), Yaw: physics.AngleFromDegrees(float64(r.Yaw)), Jump: r.Flags&jump != 0, Duck: r.Flags&duck != 0}
		frame := b.add(in, keys, cs16.Player{Origin: next.Origin, OnGround: next.Flags&ground != 0})
		if before := &b.frames[i]; i+1 < len(records) {
			frame.State.Velocity = velocityBetween(before, frame)
		} else {
			frame.State.Velocity = fallen(before, 1)
			frame.State.Origin = before.State.Origin.Add(travel(before, frame))
		}
	}
	b.frames[0].State.Velocity = b.firstVelocity()
	return &plan.Recording{Source: plan.FromBot, Scene: setting.scene(), Frames: b.all(), Timer: &plan.TimedRun{Start: -1, Stop: len(records) - 1}}, nil
}

// fallen returns a frame's velocity after some more of gravity alone.
func fallen(frame *plan.Frame, frames float32) physics.Vec3 {
	if frame.State.OnGround {
		return frame.State.Velocity
	}
	return frame.State.Velocity.Sub(physics.Vec3{Z: frames * frame.Settings.Gravity * navMsec / 1000})
}

// firstVelocity carries the change from the second frame to the first on to the start.
func (b *botFrames) firstVelocity() physics.Vec3 {
	const atRest = 5
	v, change := fallen(&b.frames[1], -1), b.frames[2].State.Velocity.Sub(b.frames[1].State.Velocity)
	if change.Horizontal() < cs16.AirWishLimit {
		v.X, v.Y = v.X-change.X, v.Y-change.Y
	}
	if b.frames[0].State.OnGround {
		v.Z = 0
	}
	if v.Length() < atRest {
		return physics.Vec3{}
	}
	return v
}

// velocityBetween returns the one that a frame ends with, by how far it went. After a teleport that is none.
func velocityBetween(before, frame *plan.Frame) physics.Vec3 {
	const seconds = navMsec / 1000.0
	way := frame.State.Origin.Sub(before.State.Origin)
	if max(way.X, -way.X, way.Y, -way.Y, way.Z-cs16.DuckDrop, -way.Z-cs16.DuckDrop) > frame.Settings.MaxVelocity*seconds+1 {
		return physics.Vec3{}
	}
	if frame.State.OnGround {
		way.Z = 0
	} else if way.Z -= frame.Settings.Gravity * seconds * seconds / 2; !frame.Input.Duck && way.Z > cs16.DuckDrop/2 && before.State.Velocity.Z <= 0 {
		// Letting go of duck has lifted the player.
		way.Z -= cs16.DuckDrop
	}
	return way.Scale(1 / seconds)
}

// textMark stands in each line of kz_wrbot's files, after a frame's number or without one.
const textMark = "ASD"

// textFields follow the mark. A line may lack the last two.
var textFields = [...]string{"buttons", "pitch", "yaw", "x", "y", "z", "vx", "vy", "vz", "forward", "side"}

// readTextNav reads a file of kz_wrbot, which has a demo's frame on each line.
func readTextNav(text string, setting RunSetting) (*plan.Recording, error) {
	b, err := newBotFrames(setting)
	if err != nil {
		return nil, err
	}
	number, lastFrame := 0, ""
	for line := range strings.Lines(text) {
		number++
		frame, fields, marked := strings.Cut(strings.TrimSpace(line), textMark)
		switch {
		case !marked && (frame == "" || strings.ContainsAny(frame[:1], "#;/")), frame != "" && frame == lastFrame:
		case !marked:
			err = fault.BadInput("a line of kz_wrbot's file reads %s|%s", textMark, strings.Join(textFields[:], "|"))
		default:
			err = fault.First(b.addLine(strings.Split(strings.Trim(fields, "| \t"), "|")), checkRecords(max(len(b.frames), 2)))
		}
		if lastFrame = frame; err != nil {
			return nil, fault.AtLine(number, err)
		}
	}
	if err := checkRecords(len(b.frames)); err != nil {
		return nil, err
	}
	for i := range b.frames {
		b.completeLine(i)
	}
	return &plan.Recording{Source: plan.FromBot, Scene: setting.scene(), Frames: uneased(b.all())}, nil
}

func (b *botFrames) addLine(fields []string) error {
	if len(fields) != len(textFields) && len(fields) != len(textFields)-2 {
		return fault.BadInput("%s needs %d or %d numbers after it, not %d", textMark, len(textFields)-2, len(textFields), len(fields))
	}
	var v [len(textFields)]float64
	for i, field := range fields {
		var err error
		v[i], err = textfile.Number(textFields[i], strings.Replace(strings.TrimSpace(field), ",", ".", 1))
		if err = fault.First(err, fault.Range(textFields[i], v[i], -plan.MaxCoordinate, plan.MaxCoordinate)); err != nil {
			return err
		}
	}
	buttons := uint16(int32(v[0]))
	in := physics.Input{Pitch: sentAngle(float32(v[1])), Yaw: sentAngle(float32(v[2])), Jump: buttons&jumpButton != 0, Duck: buttons&duckButton != 0, Use: buttons&useButton != 0}
	frame := b.add(in, keysOf(buttons), cs16.Player{Origin: vecOf(v[3:]), Velocity: vecOf(v[6:])})
	if len(fields) == len(textFields) {
		frame.Input.Forward, frame.Input.Side = cs16.SentMove(float32(v[9])), cs16.SentMove(float32(v[10]))
	}
	return nil
}

// completeLine tells the ground and the length of a frame from its velocity.
func (b *botFrames) completeLine(i int) {
	frame, before, after := &b.frames[i], b.frames[max(i-1, 0)].State, b.frames[min(i+1, len(b.frames)-1)].State
	fallInMsec, at := b.settings.Gravity/1000, &frame.State
	atTop := before.Velocity.Z > 0 && after.Velocity.Z < 0 && before.Velocity.Z-after.Velocity.Z < 3*navMsec*fallInMsec
	at.OnGround = at.Velocity.Z == 0 && !atTop
	if at.OnGround || before.OnGround || fallInMsec == 0 {
		return
	}
	// A fall counts the milliseconds, if the way that was gone agrees.
	const rounding, longest = 0.05, 50
	msec := math.Round(float64((before.Velocity.Z - at.Velocity.Z) / fallInMsec))
	if miss := at.Origin.Sub(before.Origin).AddScaled(-float32(msec)/1000, at.Velocity); msec >= 1 && msec <= longest && miss.Length() < rounding+float32(msec*msec)*fallInMsec/2000 {
		frame.Input.Msec = uint16(msec)
	}
}
