package report

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hopsolve/hopsolve/internal/app/chart"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

const markup = `</text></svg></title><img src=x>&"`

// pages returns an answer of each kind. Two have markup where a user's text goes.
func pages(t *testing.T) map[string]Answer {
	answers := map[string]Answer{}
	for name, data := range samples(t) {
		answers[name] = testkit.Must(TestCatalogue.parse(data))(t)
	}
	answers["route"].(*Route).Question.Course.Name = markup + strings.Repeat("long", 40)
	folder := t.TempDir()
	listing := Listing{Failed: []Setback{{"route", Cells{{"file", markup}}, strings.Repeat(markup, 9)}}}
	for i := range 6 {
		options := Cells{{"file", []string{"<b>\x01", markup}[i%2]}, {"speed", count(300 + i/2)}}
		listing.Jobs = append(listing.Jobs, testkit.Must(SaveJob(folder, count(i)+".json", options, answers["fog"]))(t))
	}
	answers["batch"] = testkit.Must(NewSweeps(folder, listing, ""))(t)
	return answers
}

func TestEachAnswerHasItsPlots(t *testing.T) {
	const ofPlan = "path speed height keys"
	answers := pages(t)
	for name, want := range map[string]string{
		"chain": ofPlan, "chain-q3": ofPlan, "jump": ofPlan, "route": ofPlan, "replay": ofPlan, "gap": "slack " + ofPlan,
		"jump-all": "distance", "fog": "fog", "scroll": "odds", "overbounce-heights": "heights speed", "batch": "1", "bench": "",
		"improve": "saved " + ofPlan,
	} {
		var names []string
		for _, c := range chartsOf(answers[name]) {
			names = append(names, c.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s has the plots %q, want %q", name, got, want)
		}
	}
	route := answers["route"].(*Route)
	for i, jump := range route.Jumps {
		if !slices.ContainsFunc(route.charts()[0].Labels, func(l chart.Label) bool { return l.Text == count(i+1) && l.At == fromAbove(jump.From) }) {
			t.Errorf("jump %d is not numbered at its take-off", i+1)
		}
	}
}

func TestEverySidePlotIsForeseen(t *testing.T) {
	for name, answer := range pages(t) {
		charts := chartsOf(answer)
		for _, c := range charts {
			if len(charts) > 1 && !slices.Contains(append(TestCatalogue[answer.Head().Command].SidePlots, SweepPlots()...), c.Name) {
				t.Errorf("%s saves the plot %q, whose file is not checked", name, c.Name)
			}
		}
	}
}

func TestGroundFramesAreTheFOG(t *testing.T) {
	chain := pages(t)["chain"].(*Chain)
	bands := newTimeline(chain.replay()).groundFrames()
	for i, fog := range chain.FOGs {
		if frames := int((bands[i].To-bands[i].From)*100 + 0.5); frames != fog {
			t.Errorf("hop %d is shaded for %d frames, and has FOG %d", i+1, frames, fog)
		}
	}
}

func TestFloorPlanOfAMap(t *testing.T) {
	level := testkit.Must(world.ParseMap(testkit.GoldSrcMap(testkit.Box(-100, -100, -16, 100, 0, 0))))(t)
	p := plan.Plan{Settings: plan.Defaults(plan.CS16), Map: &plan.Map{CS16: level}, Inputs: []physics.Input{{Msec: 10}}}
	p.Start.Origin = physics.Vec3{Z: 36.03125}
	image := newTimeline(testkit.Must(p.Replay())(t)).path().Image.Pixels
	size := image.Bounds().Size()
	if south, north := image.At(size.X/2, size.Y*6/10), image.At(size.X/2, size.Y*4/10); south == chart.Paper || north != chart.Paper {
		t.Errorf("the floor is %v and the void is %v", south, north)
	}
}

func TestPlotFiles(t *testing.T) {
	answers, folder := pages(t), t.TempDir()
	for name, answer := range answers {
		if err := SavePlots(filepath.Join(folder, name+".svg"), answer); err != nil && !errors.Is(err, ErrNoPlots) {
			t.Fatal(err)
		}
	}
	for _, path := range append(testkit.Must(filepath.Glob(filepath.Join(folder, "*.svg")))(t), filepath.Join(folder, "jump-keys.svg")) {
		data := testkit.Must(os.ReadFile(path))(t)
		if err := xml.Unmarshal(data, new(struct{})); err != nil || bytes.Contains(data, []byte("NaN")) || bytes.Contains(data, []byte("<img")) {
			t.Errorf("%s is no sound SVG: %v", filepath.Base(path), err)
		}
	}
	path := filepath.Join(folder, "fog.PNG")
	if err := SavePlots(path, answers["fog"]); err != nil {
		t.Fatal(err)
	}
	if width := testkit.Must(png.Decode(bytes.NewReader(testkit.Must(os.ReadFile(path))(t))))(t).Bounds().Dx(); width != 1800 {
		t.Errorf("the PNG is %d wide", width)
	}
}

// inspection reports on each frame's page, once all have loaded.
const inspection = `<pre id="report"></pre><script>
onload = () => { for (const frame of document.querySelectorAll("iframe")) {
  const page = frame.contentDocument, faults = [];
  const shown = [...page.querySelectorAll("svg")].filter(svg => svg.getBoundingClientRect().width > 0);
  if (!page.querySelector("h1")?.textContent) faults.push("no title");
  if (page.documentElement.scrollWidth > page.documentElement.clientWidth) faults.push("scrolls sideways");
  if (page.querySelector("script:not([type=importmap], [type=module]), img, link, b")) faults.push("foreign markup");
  if (shown.length != frame.dataset.plots) faults.push(shown.length + " plots");
  for (const svg of shown) for (const text of svg.querySelectorAll("text")) {
    const box = text.getBoundingClientRect(), room = svg.getBoundingClientRect();
    if (Math.max(box.width, box.height) < 9) faults.push("tiny text " + text.textContent);
    if (box.left < room.left - 3 || box.right > room.right + 3) faults.push("cut text " + text.textContent);
  }
  report.append(frame.title + ": " + (faults.join(", ") || "fine") + "\n");
} };
</script>`

func TestPagesInABrowser(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("needs chromium on PATH")
	} else if err != nil {
		t.Fatal(err)
	}
	answers, folder := pages(t), t.TempDir()
	var frames bytes.Buffer
	_, _ = io.WriteString(&frames, `<!doctype html><meta charset="utf-8">`+inspection)
	for name, answer := range answers {
		var page strings.Builder
		if err := WriteHTML(&page, answer); err != nil {
			t.Fatal(err)
		}
		for _, width := range []int{375, 1280} {
			fmt.Fprintf(&frames, `<iframe title="%s at %d" width="%[2]d" height="800" data-plots="%d" srcdoc="%s"></iframe>`,
				name, width, len(chartsOf(answer)), html.EscapeString(page.String()))
		}
	}
	path := filepath.Join(folder, "all.html")
	if err := os.WriteFile(path, frames.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	// The browser's helpers may write to its profile for a moment after it has ended.
	profile := testkit.Must(os.MkdirTemp("", "chromium"))(t)
	defer func() { _ = os.RemoveAll(profile) }()
	flags := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + profile, "--dump-dom",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	dump := testkit.Must(exec.CommandContext(ctx, browser, append(flags, path)...).Output())(t)
	report := regexp.MustCompile(`(?s)<pre id="report">.*?</pre>`).Find(dump)
	if bytes.Count(report, []byte(": fine\n")) != 2*len(answers) {
		t.Errorf("the browser reports:\n%s", report)
	}
}
