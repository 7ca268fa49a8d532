// Package fault words the errors that are the user's to fix. It imports
// nothing of the project, so that every layer can use it.
package fault

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/agnivade/levenshtein"
)

// ErrBadInput matches, under errors.Is, every error that this package makes.
var ErrBadInput = errors.New("bad input")

type badInput struct{ error }

func (badInput) Is(target error) bool { return target == ErrBadInput }
func (b badInput) Unwrap() error      { return b.error }

// BadInput formats an error like fmt.Errorf and marks it as bad input.
func BadInput(format string, args ...any) error { return badInput{fmt.Errorf(format, args...)} }

// longestQuote keeps a binary file's first "line" from flooding a message.
const longestQuote = 60

// Quote returns the user's text, shortened and escaped for a message.
func Quote(text string) string {
	if runes := []rune(text); len(runes) > longestQuote {
		text = string(runes[:longestQuote]) + "…"
	}
	return fmt.Sprintf("%q", text)
}

// Unknown reports a name that is not among the known ones, and suggests the
// nearest. The kind is a noun such as "setting".
func Unknown[Name ~string](kind, name string, known []Name) error {
	names := make([]string, len(known))
	for i, k := range known {
		names[i] = string(k)
	}
	if nearest, ok := Nearest(name, names); ok {
		return BadInput("unknown %s %s: did you mean %q?", kind, Quote(name), nearest)
	}
	return BadInput("unknown %s %s: choose from %s", kind, Quote(name), strings.Join(names, ", "))
}

// Nearest returns the known name that the given one is most likely a slip for.
func Nearest(name string, known []string) (string, bool) {
	if len(name) > longestQuote {
		return "", false
	}
	name = strings.ToLower(name)
	nearest, least := "", max(len(name)/3, 1)+1
	if len(name) >= 4 {
		// Two swapped letters count as two edits.
		least = max(least, 3)
	}
	for _, k := range known {
		distance := levenshtein.ComputeDistance(name, k)
		if len(name) >= 4 && strings.HasSuffix(k, name) {
			distance = min(distance, 1)
		}
		if distance < least {
			nearest, least = k, distance
		}
	}
	return nearest, nearest != ""
}

// Choose returns the known name that the text spells, in any letter case.
func Choose[Name ~string](kind, text string, known []Name) (Name, error) {
	for _, k := range known {
		if strings.EqualFold(strings.TrimSpace(text), string(k)) {
			return k, nil
		}
	}
	return "", Unknown(kind, text, known)
}

// Range reports a value outside low to high. NaN is outside every range.
func Range[Number ~int | ~float32 | ~float64](name string, value, low, high Number) error {
	if value >= low && value <= high {
		return nil
	}
	return BadInput("%s must be from %s to %s, not %s", name, plain(low), plain(high), plain(value))
}

func plain[Number ~int | ~float32 | ~float64](value Number) string {
	if x := float64(value); x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprint(value)
}

// AtLine marks an error as bad input on a line of a file. Nil stays nil.
func AtLine(line int, err error) error {
	if err == nil {
		return nil
	}
	return BadInput("line %d: %w", line, err)
}

// First returns the first error that is not nil.
func First(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}
