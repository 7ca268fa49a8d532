package hltas

import (
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/internal/hlstrafe"
)

// readDirective does what a line between the bulks says.
func readDirective(c *hlstrafe.Controller, words []string) (err error) {
	switch name, args := words[0], words[1:]; name {
	case "seed", "render_yaw_override", "render_pitch_override":
	case "save", "reset":
		err = refuse(name, noSaves)
	case "lgagstminspeed":
		err = numbers(name, args, &c.LeastLgagstSpeed)
	case "buttons":
		c.Keys, err = readStrafeKeys(args)
	case "strafing":
		var kind string
		kind, err = fault.Choose("kind of strafing", strings.Join(args, " "), []string{"yaw", "vectorial"})
		c.Vectorial = kind == "vectorial"
	case "target_yaw":
		c.Target, err = readTarget(args)
	case "change":
		err = readChange(c, args)
	case "target_yaw_override":
		c.Yaws, err = readOverride(name, args)
	case "pitch_override":
		c.Pitches, err = readOverride(name, args)
	default:
		err = fault.BadInput("%s is no frame bulk, and no other line that a script may have", fault.Quote(name))
	}
	return err
}

func readStrafeKeys(words []string) (*hlstrafe.StrafeKeys, error) {
	var keys hlstrafe.StrafeKeys
	if len(words) == 0 {
		return nil, nil
	}
	if len(words) != len(keys) {
		return nil, fault.BadInput("buttons needs four digits, or none")
	}
	for i, word := range words {
		var err error
		if keys[i], err = wholeNumber("each of buttons", word, 0, 7); err != nil {
			return nil, err
		}
	}
	return &keys, nil
}

var aims = map[string]hlstrafe.Aim{"velocity": hlstrafe.AtVelocity, "velocity_avg": hlstrafe.AtMeanVelocity, "velocity_lock": hlstrafe.AtLockedVelocity}

func readTarget(words []string) (t hlstrafe.TargetYaw, err error) {
	const name = "target_yaw"
	switch {
	case len(words) == 4 && words[0] == "from" && words[2] == "to":
		t.Aim = hlstrafe.InRange
		err = numbers(name, []string{words[1], words[3]}, &t.Yaw, &t.End)
	case len(words) > 1 && words[0] == "look_at" && words[1] == "entity":
		err = refuse("look_at entity", "the game's numbers for its entities are not known")
	case len(words) > 0 && words[0] == "look_at":
		t.Aim = hlstrafe.AtPoint
		t.Point, err = vector("look_at", words[1:])
	case len(words) == 2 && strings.HasPrefix(words[1], "+-"):
		t, err = readTarget(words[:1])
		err = fault.First(err, numbers("the tolerance", []string{words[1][2:]}, &t.Tolerance), fault.Range("the tolerance", t.Tolerance, 0, plan.MaxCoordinate))
	case len(words) != 1:
		err = fault.BadInput("%s needs a yaw or a word such as velocity, and may have a tolerance such as +-1", name)
	case aims[words[0]] != hlstrafe.AtYaw:
		t.Aim = aims[words[0]]
	default:
		err = numbers(name, words, &t.Yaw)
	}
	return t, err
}

// changeable is in the order of hlstrafe.Changing.
var changeable = []string{"yaw", "pitch", "target_yaw", "target_yaw_offset"}

func readChange(c *hlstrafe.Controller, words []string) error {
	if len(words) != 6 || !slices.Contains(changeable, words[0]) || words[1] != "to" || words[3] != "over" || words[5] != "s" {
		return fault.BadInput(`a change reads as "change yaw to 90 over 0.5 s", of %s`, strings.Join(changeable, ", "))
	}
	var goal, seconds float32
	err := numbers("change", []string{words[2], words[4]}, &goal, &seconds)
	c.Change(hlstrafe.Changing(slices.Index(changeable, words[0])), goal, seconds)
	return fault.First(err, fault.Range("the time of a change", seconds, 0, plan.MaxCoordinate))
}

func readOverride(name string, words []string) (values []float32, err error) {
	if err := fault.Range("the number of values of "+name, len(words), 1, plan.MaxFrames); err != nil {
		return nil, err
	}
	values = make([]float32, len(words))
	for i := 0; i < len(words) && err == nil; i++ {
		values[i], err = number(name, words[i])
	}
	return values, err
}
