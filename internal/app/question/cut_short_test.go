package question

import (
	"context"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

func TestAnAnswerThatIsCutShortStatesNoVerdict(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		question           Question
		flags, says, never string
	}{
		{gapQuestion, "--width=259 --technique=lj", "not known", "no technique found"},
		{jumpQuestion, "--technique=lj --skill=pro --target=250", "not known", "changes"},
		{chainQuestion, "--hops=3 --speed=290 --gaps=2,3", "not known", "mean"},
		{overbounceQuestion, "--max-height=1024", "so far", "heights\n"},
		{jumpbugQuestion, "", "so far", "heights\n"},
		{reviewQuestion, "--file=../../../examples/hopping.csv", "Cut short", "nothing to fix"},
	} {
		form := c.question.NewForm()
		if err := form.Flags.Parse(strings.Fields(c.flags)); err != nil {
			t.Fatal(err)
		}
		answer := testkit.Must(testkit.Must(form.Prepare())(t).Run(ended, nil))(t)
		var text strings.Builder
		if err := report.WriteText(&text, answer); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(text.String(), c.says) || strings.Contains(text.String(), c.never) || string(keysOf(t, answer)["cut_short"]) != "true" {
			t.Errorf("%s %s prints\n%s", c.question.Name, c.flags, &text)
		}
	}
}
