package hltas

import (
	"math"
	"regexp"
	"strings"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/internal/hlstrafe"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// MaxMsec is the longest frame that the server does not divide.
const MaxMsec = 50

// bulk is a line of frames.
type bulk struct {
	hlstrafe.Bulk
	up, down, use bool
	count         int
	commands      []command
}

// The fields of a bulk.
const (
	autoField = iota
	keysField
	buttonsField
	timeField
	yawField
	pitchField
	countField
	commandsField
	bulkFields
)

func number(name, text string) (float32, error) {
	value, err := textfile.Number(name, text)
	return float32(value), fault.First(err, fault.Range(name, value, -plan.MaxCoordinate, plan.MaxCoordinate))
}

// numbers reads as many as there are places for.
func numbers(name string, words []string, into ...*float32) (err error) {
	if len(into) == 1 {
		words = []string{strings.Join(words, " ")}
	}
	if len(words) != len(into) {
		return fault.BadInput("%s needs %d numbers, not %s", name, len(into), fault.Quote(strings.Join(words, " ")))
	}
	for i := 0; i < len(into) && err == nil; i++ {
		*into[i], err = number(name, words[i])
	}
	return err
}

func vector(name string, words []string) (v physics.Vec3, err error) {
	err = numbers(name, words, &v.X, &v.Y, &v.Z)
	return v, err
}

func wholeNumber(name, text string, low, high int) (int, error) {
	value, err := textfile.Number(name, text)
	if err == nil && value != math.Trunc(value) {
		err = fault.BadInput("%s must be a whole number, not %s", name, fault.Quote(text))
	}
	return int(value), fault.First(err, fault.Range(name, value, float64(low), float64(high)))
}

func readBulk(line string) (b bulk, err error) {
	fields := strings.SplitN(line, "|", bulkFields)
	if len(fields) <= countField {
		return b, fault.BadInput("a frame bulk needs 7 fields, auto|move|action|frametime|yaw|pitch|count, and this has %d", len(fields))
	}
	fields = append(fields, "")
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	if err = fault.First(b.readActions(fields[autoField]), b.readKeys(fields[keysField], fields[buttonsField])); err != nil {
		return b, err
	}
	if b.Seconds, err = number("the frame time", fields[timeField]); err == nil && b.Seconds != 0 {
		err = fault.Range("the frame time", b.Seconds, 0.001, (MaxMsec+0.001)/1000)
	}
	if b.count = 1; err == nil && fields[countField] != "-" && fields[countField] != "" {
		b.count, err = wholeNumber("the count", fields[countField], 0, plan.MaxFrames)
	}
	b.count = max(b.count, 1)
	if err == nil && fields[pitchField] != "-" {
		b.Pitch = new(float32)
		err = numbers("the pitch", fields[pitchField:countField], b.Pitch)
	}
	if err = fault.First(err, b.readYaw(strings.Fields(fields[yawField]))); err == nil {
		b.commands, err = readCommands(fields[commandsField])
	}
	return b, err
}

// actionsPattern has a group for a strafe's two digits, and for each action's letter and count. What follows is ignored.
var actionsPattern = regexp.MustCompile(`^(?:---|s([0-5])([0-7]))(?:-|([lL])(\d*))(?:-|(j)(\d*))(?:-|([dD])(\d*))(?:-|(b)(\d*))(?:-|([cC])(\d*))(?:-|(g)(\d*))(?:-|(w)(\d*))`)

func (b *bulk) readActions(field string) (err error) {
	if field == "----------" {
		return nil
	}
	match := actionsPattern.FindStringSubmatch(field)
	if match == nil {
		return fault.BadInput("%s is no field of automatic actions, such as s03lj----- or ten dashes", fault.Quote(field))
	}
	if match[1] != "" {
		b.Strafe = &hlstrafe.Strafe{Type: hlstrafe.StrafeType(match[1][0] - '0'), Direction: hlstrafe.Direction(match[2][0] - '0')}
	}
	for i, action := range [...]*hlstrafe.Action{&b.Lgagst, &b.Autojump, &b.Ducktap, &b.Jumpbug, &b.BeforeCollision, &b.BeforeGround, &b.DuckWithJump} {
		letter, times := match[3+2*i], match[4+2*i]
		if action.On, action.Capital = letter != "", letter != strings.ToLower(letter); times != "" && err == nil {
			action.Times, err = wholeNumber("the count after "+letter, times, 0, math.MaxInt32)
		}
	}
	switch {
	case b.Ducktap.Capital:
		return refuse("the action D", noZeroFrames)
	case b.Autojump.On && b.Ducktap.On:
		return fault.BadInput("the actions j and d do not go together")
	case b.Lgagst.On && (b.Autojump.On == b.Ducktap.On || b.Autojump.Times+b.Ducktap.Times > 0):
		return fault.BadInput("the action l needs j or d, without a count of its own")
	default:
		return err
	}
}

func (b *bulk) readKeys(keys, buttons string) error {
	var forward, left, right, back, attack, second, reload bool
	err := fault.First(readLetters(keys, "flrbud", &forward, &left, &right, &back, &b.up, &b.down),
		readLetters(buttons, "jdu12r", &b.Jump, &b.Duck, &b.use, &attack, &second, &reload))
	for i, down := range [...]bool{forward, back, left, right} {
		if down {
			b.Keys |= objectives.Forward << i
		}
	}
	if err == nil && (attack || second) {
		return refuse("the attack key", noWeapons)
	}
	return err
}

func readLetters(field, letters string, down ...*bool) error {
	for i := range down {
		if len(field) != len(letters) || field[i] != '-' && field[i] != letters[i] {
			return fault.BadInput("%s must have the letters %s, each in its place or else a dash", fault.Quote(field), letters)
		}
		*down[i] = field[i] != '-'
	}
	return nil
}

// readYaw takes the field that also holds what a strafe needs.
func (b *bulk) readYaw(words []string) (err error) {
	const name = "the yaw field"
	s := b.Strafe
	if s != nil && s.Type == hlstrafe.WithOffset {
		own := max(len(words)-3, 0)
		if err := numbers("the offset in "+name, words[own:], &s.Offset.Low, &s.Offset.High, &s.Offset.Change); err != nil {
			return err
		}
		words = words[:own]
	}
	none := len(words) == 0 || len(words) == 1 && words[0] == "-"
	switch {
	case s == nil && none:
	case s == nil:
		b.Yaw = new(float32)
		err = numbers(name, words, b.Yaw)
	case s.Type == hlstrafe.ConstantTurn && s.Direction > hlstrafe.Right:
		err = fault.BadInput("a strafe of type 4 goes left or right, with the direction 0 or 1")
	case s.Type == hlstrafe.ConstantTurn:
		err = fault.First(numbers(name, words, &s.Degrees), fault.Range("the rate of turn", s.Degrees, 0, plan.MaxCoordinate))
	case s.Direction == hlstrafe.TowardYaw || s.Direction == hlstrafe.AlongLine:
		err = numbers(name, words, &s.Degrees)
	case s.Direction == hlstrafe.TowardPoint:
		err = numbers(name, words, &s.Point.X, &s.Point.Y)
	case s.Direction >= hlstrafe.LeftThenRight:
		s.Count, err = wholeNumber(name, strings.Join(words, " "), 1, math.MaxInt32/2)
	case !none:
		err = fault.BadInput("a strafe of direction %d has a dash in %s, not %s", s.Direction, name, fault.Quote(strings.Join(words, " ")))
	}
	return err
}
