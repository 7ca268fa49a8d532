package textfile

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
)

// thousands matches a number such as 1,000, whose comma could be either kind.
var thousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)

// Number reads one finite number as a person or a spreadsheet writes it: with
// a decimal point or comma, a typographic minus, or as true or false. The name
// is for the message.
func Number(name, text string) (float64, error) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		plain := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(text)), "−", "-")
		switch {
		case plain == "":
			return 0, fault.BadInput("%s is empty", name)
		case plain == "true":
			return 1, nil
		case plain == "false":
			return 0, nil
		case thousands.MatchString(plain):
			return 0, fault.BadInput("%s: %s is ambiguous: write %s or %s", name, plain,
				strings.Replace(plain, ",", "", 1), strings.Replace(plain, ",", ".", 1))
		}
		value, err = strconv.ParseFloat(strings.Replace(plain, ",", ".", 1), 64)
	}
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fault.BadInput("%s must be a finite number, not %s", name, fault.Quote(text))
	}
	return value, nil
}

// Numbers reads exactly count numbers, such as coordinates. Spaces, tabs or
// semicolons separate them, or commas where those do not give the count.
// Brackets around them are ignored.
func Numbers(name, text string, count int) ([]float64, error) {
	split := func(separators string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators, r) })
	}
	const spaces = " \t;\"()[]"
	fields := split(spaces + ",")
	if len(fields) != count {
		if fields = split(spaces); len(fields) != count {
			if count == 1 {
				return nil, fault.BadInput("%s needs one number, not %s", name, fault.Quote(text))
			}
			return nil, fault.BadInput("%s needs %d numbers, not %s", name, count, fault.Quote(text))
		}
	} else if spaced := len(split(spaces)); spaced > 1 && spaced < count && !strings.Contains(text, ", ") {
		return nil, fault.BadInput("%s: %s is ambiguous: separate all %d numbers in the same way", name, fault.Quote(text), count)
	}
	values := make([]float64, count)
	for i, field := range fields {
		var err error
		if values[i], err = Number(name, strings.TrimSuffix(field, ",")); err != nil {
			return nil, err
		}
	}
	return values, nil
}
