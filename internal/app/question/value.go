package question

import (
	"errors"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/physics/fault"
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
	case "float64":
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
