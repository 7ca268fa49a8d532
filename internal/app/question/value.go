package question

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// NamesOutput reports whether a flag's value is the path of a file to write.
func NamesOutput(flag *pflag.Flag) bool {
	placeholder, _ := pflag.UnquoteUsage(flag)
	return placeholder == "PATH"
}

// ExplainValue rewords a value that a flag could not parse.
func ExplainValue(err *pflag.InvalidValueError) error {
	flag := err.GetFlag()
	if errors.Is(err, fault.ErrBadInput) {
		return fault.BadInput("--%s: %w", flag.Name, errors.Unwrap(err))
	}
	var want string
	switch flag.Value.Type() {
	case "int", "uint64":
		want = "a whole number"
	case "float32", "float64":
		want = "a number"
	case "duration":
		want = "a duration with its unit, such as 500ms, 30s or 2m"
	case "bool":
		want = "true or false"
	default:
		return fault.BadInput("%w", err)
	}
	name := "--" + flag.Name
	if flag.Hidden {
		name = flag.Name
	}
	return fault.BadInput("%s needs %s, not %s", name, want, fault.Quote(err.GetValue()))
}

// typedNumber is a numeric flag that reads a number as people type it: 010 is ten, and 2,5 has a decimal comma.
type typedNumber struct{ pflag.Value }

func readNumbersAsTyped(flag *pflag.Flag) {
	if slices.Contains([]string{"int", "uint64", "float32", "float64", "duration"}, flag.Value.Type()) {
		// Help leaves out a default that it knows for a zero.
		flag.Value, flag.DefValue = typedNumber{flag.Value}, strings.Replace(flag.DefValue, "0s", "0", 1)
	}
}

var leadingZeros = regexp.MustCompile(`^([-+]?)0+(\d)`)

func (n typedNumber) Set(text string) error {
	text = leadingZeros.ReplaceAllString(strings.TrimSpace(text), "$1$2")
	switch {
	case n.Type() == "duration":
		text = strings.Replace(text, ",", ".", 1)
	case strings.ContainsAny(text, ",.−"):
		value, err := textfile.Number("the value", text)
		if err != nil {
			return err
		}
		text = strconv.FormatFloat(value, 'f', -1, 64)
	}
	return n.Value.Set(text)
}

// NamesFile reports whether a flag's value is the path of a file to read.
func NamesFile(flag *pflag.Flag) bool {
	placeholder, _ := pflag.UnquoteUsage(flag)
	return flag.Name == "file" || strings.HasPrefix(placeholder, "FILE")
}
