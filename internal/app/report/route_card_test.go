package report

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search"
)

func TestTheCardAndPlotsAreOfTheTimedRun(t *testing.T) {
	r := testkit.Must(TestCatalogue.parse(samples(t)["route"]))(t).(*Route)
	run := plan.TimedRun{Start: r.Jumps[1].LandingFrame, Stop: r.Frames - 1}
	r.TimerFrames, r.Sections, r.Hardest = run.Frames(), objectives.Sections(r.replay(), r.Jumps, run), len(r.Jumps)-1
	timer := float64(r.TimerFrames) / 100
	card := r.Document().Tables[0]
	if rows := card.Rows; len(rows) != 1+len(r.Sections)+len(r.Jumps)-2 || len(card.Periods) != len(rows) ||
		rows[0][0] != "1-2" || rows[0][3] != "run-up" || !strings.HasPrefix(rows[1][0], r.Sections[0].Name+", ") || rows[2][0] != "3" ||
		rows[len(rows)-1][8] != figure(r.Jumps[len(r.Jumps)-1].Seconds-r.Seconds+timer) {
		t.Errorf("the card of a %v s run is %q", timer, rows)
	}
	charts := r.charts()
	var labels []string
	for _, label := range charts[0].Labels {
		labels = append(labels, label.Text)
	}
	if slices.Contains(labels, "2") || !slices.Contains(labels, "3") || math.Abs(charts[1].X.Include[1]-timer) > 1e-6 {
		t.Errorf("the plots have the labels %q, and last %v s", labels, charts[1].X.Include)
	}
}

func TestASavedRouteNamesEachPressOnce(t *testing.T) {
	r := testkit.Must(TestCatalogue.parse(samples(t)["route"]))(t).(*Route)
	// Read from a file, the two lists do not share their features.
	press := func() []search.Encounter {
		return []search.Encounter{{Frame: 4, Feature: &world.Feature{Model: 2, Timer: world.TimerStart}}}
	}
	r.Presses, r.Timers = press(), press()
	if slices.ContainsFunc(r.facts(), func(f Fact) bool { return f.Label == "touch" }) {
		t.Errorf("got %q", r.facts())
	}
}

func TestATryThatFailsAtTheGoalMissesNoStep(t *testing.T) {
	r := testkit.Must(TestCatalogue.parse(samples(t)["route"]))(t).(*Route)
	r.Reached, r.Remaining, r.Blocker = false, 0, &search.Blocker{From: r.End, To: r.End, Why: "the button takes a shot"}
	d := r.Document()
	if text := d.summary() + strings.Join(d.Notes, ""); !strings.Contains(text, "takes a shot") || strings.Contains(text, "missing") || strings.Contains(text, "--effort") {
		t.Errorf("got %s", text)
	}
}

func TestBlocksThatAreLeftOutAreTheServersOwn(t *testing.T) {
	r := Route{Question: search.RouteOptions{Server: server.Record}, RouteResult: &search.RouteResult{}}
	if got := r.describeServer(); got != "record" {
		t.Errorf("got %q", got)
	}
}
