package benchmarks_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/search"
)

// BenchmarkAnswer is the time from a command line to its answer, on all cores.
func BenchmarkAnswer(b *testing.B) {
	for _, c := range [][2]string{
		{"fog", "fog --speed 310"},
		{"scroll", "scroll --gaps 2,2,3 --speed 310"},
		{"chain-5-tas", "chain --hops 5 --speed 310 --profile tas"},
		{"chain-50-tas", "chain --hops 50 --speed 310 --profile tas"},
		{"chain-50-tas-one-worker", "chain --hops 50 --speed 310 --profile tas --workers 1"},
		{"chain-400-frames-tas", "chain --frames 400 --speed 250 --profile tas"},
		{"chain-400-frames-ducktap-tas", "chain --frames 400 --speed 250 --moves bhop,ducktap --profile tas"},
		{"chain-5-human", "chain --hops 5 --speed 310"},
		{"chain-5-wheel", "chain --hops 5 --speed 310 --gaps 2,2,3"},
		{"chain-5-front", "chain --hops 5 --speed 310 --moves bhop,standup,ducktap --front"},
		{"jump-lj-8-tas", "jump --technique lj --profile tas --strafes 8"},
		{"jump-dcj-human", "jump --technique dcj"},
		{"jump-all-human", "jump --technique all"},
		{"jump-ladder-human", "jump --technique ladder"},
		{"gap-255", "gap --width 255"},
		{"jumpbug-1024", "jumpbug --max-height 1024"},
		{"route-jumpbug-tas", "route --file ../examples/fall.toml --moves bhop,jumpbug --profile tas --quick"},
		{"improve-hops-tas", "improve --file ../examples/hopping.csv --profile tas"},
	} {
		b.Run(c[0], func(b *testing.B) {
			b.ReportAllocs()
			var answer report.Answer
			for b.Loop() {
				answer = answerTo(b, c[1])
			}
			var work search.Work
			if err := json.Unmarshal(testkit.Must(json.Marshal(answer))(b), &work); err != nil {
				b.Fatal(err)
			}
			if work.FramesSimulated > 0 {
				b.ReportMetric(float64(work.FramesSimulated)*float64(b.N)/b.Elapsed().Seconds(), "frames/s")
			}
		})
	}
}

func answerTo(b *testing.B, commandLine string) report.Answer {
	words := strings.Fields(commandLine)
	for _, q := range question.All() {
		if q.Name != words[0] {
			continue
		}
		form := q.NewForm()
		if err := form.Flags.Parse(words[1:]); err != nil {
			b.Fatal(err)
		}
		return testkit.Must(testkit.Must(form.Prepare())(b).Run(b.Context(), nil))(b)
	}
	b.Fatalf("no question named %s", words[0])
	return nil
}
