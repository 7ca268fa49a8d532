package results

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/results/textfile"
	"github.com/hopsolve/hopsolve/search"
)

const (
	handsVersion = 1
	maxHandsSize = 64 << 10
	oddsKey      = "odds"
)

// handsLimit is a key of a hands file, and where its value goes: to whole or to number.
type handsLimit struct {
	key, meaning string
	whole        *int
	number       *float64
}

func handsLimits(p *objectives.Profile) []handsLimit {
	return []handsLimit{
		{"prestrafe", "the fastest run, in units/s with a knife", nil, &p.Prestrafe},
		{"hop_prestrafe", "the fastest take-off after a hop or a duck tap", nil, &p.HopPrestrafe},
		{"strafes", "the most in a flight", &p.Strafes, nil},
		{"max_turn", "degrees in a frame", nil, &p.MaxTurn},
		{"max_turn_change", "degrees from one frame's turn to the next", nil, &p.MaxTurnChange},
		{"efficiency", "percent of the best gain of a frame", nil, &p.Efficiency},
		{"overlap_ms", "both side keys down, at each change", &p.OverlapMsec, nil},
		{"shortest_press_ms", "of a direction key", &p.ShortestPressMsec, nil},
		{"aim_error", "units, on a route", nil, &p.AimError},
		{"timing_error_ms", "of a jump from a run, on a route", &p.TimingErrorMsec, nil},
	}
}

// SaveHands writes a player's limits to a file.
func SaveHands(path string, person objectives.Person) error {
	var text strings.Builder
	line := func(key, value, meaning string) { fmt.Fprintf(&text, "%-26s # %s\n", key+" = "+value, meaning) }
	line("format", strconv.Itoa(handsVersion), "hopsolve hands, for --hands")
	for _, limit := range handsLimits(&person.Profile) {
		if limit.whole != nil {
			line(limit.key, strconv.Itoa(*limit.whole), limit.meaning)
		} else {
			line(limit.key, fmt.Sprint(*limit.number), limit.meaning)
		}
	}
	line(oddsKey, strings.ReplaceAll(fmt.Sprint(person.Odds), " ", ", "), "of each FOG from 1 up")
	return textfile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text.String())
		return err
	})
}

// ReadHands reads a player's limits from a file. Those that it leaves out are a pro's.
func ReadHands(path string) (objectives.Person, error) {
	person, err := readHands(path)
	return person, filekind.Explain(path, err, filekind.Hands)
}

func readHands(path string) (objectives.Person, error) {
	text, err := textfile.Read(path, maxHandsSize)
	if err != nil {
		return objectives.Person{}, err
	}
	person, err := parseHands(text)
	if err != nil {
		return person, fault.BadInput("%s: %w", path, err)
	}
	return person, nil
}

func parseHands(text string) (objectives.Person, error) {
	person := objectives.Pro.Person()
	person.Profile.Skill = ""
	limits, keys := handsLimits(&person.Profile), []string{"format", oddsKey}
	for _, limit := range limits {
		keys = append(keys, limit.key)
	}
	sections, err := readSections(text, textfile.TOML{Kind: "a hands file", Keys: keys})
	if err != nil {
		return person, err
	}
	top := sections[0]
	for i := range top.entries {
		top.entries[i].key = strings.ReplaceAll(top.entries[i].key, "-", "_")
	}
	err = fault.First(top.checkVersion("hands", handsVersion), top.check(keys...))
	switch {
	case err != nil:
		return person, err
	case len(sections) > 1:
		return person, fault.AtLine(sections[1].line, fault.BadInput("a hands file has no tables, and this has %s", fault.Quote(sections[1].name)))
	case len(top.entries) == 0:
		return person, fault.BadInput("it has no limits: review --save-hands writes a hands file")
	}
	for _, limit := range limits {
		if e, ok := top.find(limit.key); ok {
			if err := fault.First(limit.read(e.value), person.Profile.Validate()); err != nil {
				return person, fault.AtLine(e.line, err)
			}
		}
	}
	if e, ok := top.find(oddsKey); ok {
		person.Odds, err = textfile.Numbers(oddsKey, e.value, len(strings.Fields(strings.ReplaceAll(e.value, ",", " "))))
		if err = fault.First(err, search.ValidateOdds(person.Odds)); err != nil {
			return person, fault.AtLine(e.line, err)
		}
	}
	return person, nil
}

func (l handsLimit) read(text string) error {
	value, err := textfile.Number(l.key, text)
	switch {
	case err != nil:
		return err
	case l.number != nil:
		*l.number = value
	case value != math.Trunc(value) || math.Abs(value) > math.MaxInt32:
		return fault.BadInput("%s must be a whole number, not %s", l.key, fault.Quote(text))
	default:
		*l.whole = int(value)
	}
	return nil
}
