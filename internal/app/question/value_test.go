package question

import "testing"

func TestNumbersAreReadAsPeopleTypeThem(t *testing.T) {
	for _, c := range [][3]string{
		{"hops", "010", "10"}, {"hops", " 08 ", "8"}, {"hops", "0", "0"}, {"hops", "5,0", "5"}, {"speed", "0310,5", "310.5"}, {"speed", "0,5", "0.5"},
		{"seed", "018446744073709551615", "18446744073709551615"}, {"time", "1,5s", "1.5s"}, {"hops", "2,5", ""}, {"speed", "1,000", ""},
	} {
		flags := chainQuestion.NewForm().Flags
		if err := flags.Set(c[0], c[1]); (err != nil) != (c[2] == "") || err == nil && flags.Lookup(c[0]).Value.String() != c[2] {
			t.Errorf("%s %q is %v: %v", c[0], c[1], flags.Lookup(c[0]).Value, err)
		}
	}
}
