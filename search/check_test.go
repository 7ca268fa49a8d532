package search_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search"
)

// roundThePit has an easy way round a pit of some width, from the block "start" to "finish".
func roundThePit(width float32, more ...search.Block) search.Course {
	box := func(x0, y0, x1, y1 float32) search.Block {
		return search.Block{Box: testkit.Box(x0, y0, -80, x1, y1, 0), Kind: search.SolidBlock}
	}
	return search.Course{
		Name: "round the pit", From: &physics.Vec3{X: -160, Z: 40}, To: &objectives.Place{Box: testkit.Box(width, -128, 0, width+320, 128, 40)},
		Blocks: append([]search.Block{
			box(-320, -128, 0, 128), box(-260, 210, -140, 330), box(-260, 410, -140, 530),
			box(-320, 610, width+320, 800),
			box(width+140, 410, width+260, 530), box(width+140, 210, width+260, 330), box(width, -128, width+320, 128),
		}, more...),
	}
}

func checked(t *testing.T, course search.Course, against *search.Course) *search.CheckResult {
	t.Helper()
	return testkit.Must(search.Check(t.Context(), search.CheckOptions{RouteOptions: search.RouteOptions{Course: course}, Against: against}))(t)
}

func TestACheckRatesTheEasyWayAndListsTheHardOneAsAShortcut(t *testing.T) {
	t.Parallel()
	hole := search.Block{Box: testkit.Box(-520, -128, -200, -320, 128, -160), Kind: search.SolidBlock}
	r := checked(t, roundThePit(280, hole), nil)
	if r.Lowest != "new" || r.Tier != search.Easy && r.Tier != search.EasyAverage || len(r.Times) != len(objectives.Skills()) {
		t.Errorf("lowest %q, tier %q, times %v", r.Lowest, r.Tier, r.Times)
	}
	if !slices.IsSortedFunc(r.Times, func(a, b search.SkillTime) int { return cmp.Compare(b.Seconds, a.Seconds) }) {
		t.Errorf("a higher skill is slower: %v", r.Times)
	}
	for i, s := range r.Sections {
		if i > 0 && s.From != r.Sections[i-1].To || s.Jump != nil && s.Jump.Gap > 160 {
			t.Errorf("section %d: %+v", i, s)
		}
	}
	if len(r.Shortcuts) != 1 || len(r.Traps) != 1 || !hole.Widen(physics.Vec3{X: 16, Y: 16, Z: 40}).Contains(r.Traps[0].At) {
		t.Fatalf("shortcuts %+v, traps %+v", r.Shortcuts, r.Traps)
	}
	s := r.Shortcuts[0]
	proof := testkit.Must(s.Trace.Replay())(t)
	strays := slices.ContainsFunc(proof.States, func(at plan.State) bool { return at.Origin.Y > 300 })
	if s.Skill.Rank() < search.Flawless.Rank() || s.SavedFrames < 200 || s.Jump.Gap != 280 || strays || proof.End().Origin.X < 264 {
		t.Errorf("%+v, by %+v, to %v", s, s.Jump, proof.End().Origin)
	}
}

func TestACheckGivesAGapTheSkillThatTheGapSearchDoes(t *testing.T) {
	t.Parallel()
	course := roundThePit(236)
	course.Blocks = []search.Block{course.Blocks[0], course.Blocks[6]}
	r := checked(t, course, nil)
	last := r.Sections[len(r.Sections)-1]
	if r.Lowest != "good" || last.Jump == nil || last.Jump.Gap != 236 || last.Jump.Height != 0 || len(r.Shortcuts) > 0 || r.Times[0].Skill != "good" {
		t.Errorf("lowest %q, by %+v, with %+v", r.Lowest, last.Jump, r.Shortcuts)
	}
}

func TestACheckGoesOnBeyondASectionThatItFindsNoWayThrough(t *testing.T) {
	t.Parallel()
	course := roundThePit(700)
	course.Blocks[3].Max.X = 0
	course.Blocks = append(course.Blocks, search.Block{Box: testkit.Box(700, 610, -80, 1020, 800, 0), Kind: search.SolidBlock})
	course.Blocks[0].Max.X, course.Blocks[6].Min.X, course.To.Min.X = -120, 820, 820
	r := checked(t, course, nil)
	missing := slices.IndexFunc(r.Sections, func(s search.CheckSection) bool { return s.Skill == search.NotFound })
	if r.Lowest != search.NotFound || r.Tier != "" || len(r.Times) > 0 || missing < 1 || r.Sections[missing].Blocker == nil || r.Sections[len(r.Sections)-1].Skill != "new" {
		t.Errorf("%+v", r)
	}
	if text := testkit.Must(json.Marshal(r))(t); !bytes.Contains(text, []byte(`"lowest_skill":null`)) {
		t.Errorf("%s", text)
	}
}

func TestACheckAgainstAnOlderVersionReportsWhatTheEditTouched(t *testing.T) {
	t.Parallel()
	old, lacking := roundThePit(400), roundThePit(400)
	lacking.Blocks = slices.Delete(lacking.Blocks, 4, 6)
	solid := func(box physics.Box) search.Block { return search.Block{Box: box, Kind: search.SolidBlock} }
	ledge := roundThePit(400, solid(testkit.Box(130, -64, -80, 270, 64, 0)))
	for name, c := range map[string]struct {
		now, was search.Course
		want     search.ChangeKind
	}{
		"the same":        {old, old, ""},
		"a far block":     {roundThePit(400, solid(testkit.Box(-900, 900, 200, -800, 1000, 300))), old, ""},
		"blocks removed":  {lacking, old, search.Harder},
		"a ledge planted": {ledge, old, search.ShortcutOpened},
		"a ledge removed": {old, ledge, search.ShortcutClosed},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := checked(t, c.now, &c.was)
			found := slices.ContainsFunc(r.Changes, func(change search.MapChange) bool { return change.Kind == c.want })
			if r.Changes == nil || c.want == "" && len(r.Changes) > 0 || c.want != "" && !found || r.IsWorse() != (c.want == search.Harder || c.want == search.ShortcutOpened) {
				t.Errorf("%+v", r.Changes)
			}
		})
	}
}

func TestACheckDoesNotDependOnTheWorkers(t *testing.T) {
	t.Parallel()
	var texts []string
	for _, workers := range []int{1, 5} {
		o := search.CheckOptions{RouteOptions: search.RouteOptions{Course: roundThePit(400), Budget: search.Budget{Workers: workers}}}
		texts = append(texts, string(testkit.Must(json.Marshal(testkit.Must(search.Check(t.Context(), o))(t)))(t)))
	}
	if texts[0] != texts[1] {
		t.Errorf("%s\n%s", texts[0], texts[1])
	}
}

func TestACheckThatIsCutShortHasNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r, err := search.Check(ctx, search.CheckOptions{RouteOptions: search.RouteOptions{Course: roundThePit(400)}, Against: new(roundThePit(300))})
	if !errors.Is(err, search.ErrNoPlan) || r == nil || !r.Stop.CutShort() || r.Tier != "" || r.Changes != nil || len(r.Sections) > 0 {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestACheckNamesAButtonThatIsPressedThroughAWallOrNotAtAll(t *testing.T) {
	t.Parallel()
	button := func(target string, box physics.Box) testkit.Entity {
		return testkit.Entity{Keys: `"classname" "func_button" "spawnflags" "1" "target" "` + target + `"`, Brush: box}
	}
	wall := func(box physics.Box) testkit.Entity {
		return testkit.Entity{Keys: `"classname" "func_wall"`, Brush: box}
	}
	data := testkit.GoldSrcMap(testkit.Box(-512, -512, -32, 512, 512, 0),
		testkit.Entity{Keys: `"classname" "info_player_start" "origin" "-400 0 40"`},
		button("counter_start", testkit.Box(-480, -8, 30, -464, 8, 46)),
		wall(testkit.Box(100, -900, 0, 112, 300, 300)), button("counter_off", testkit.Box(120, -308, 30, 128, -292, 46)),
		button("counter_off", testkit.Box(-8, -8, 900, 8, 8, 916)))
	level := testkit.Must(world.ParseMap(data))(t)
	r := checked(t, search.Course{Map: &plan.Map{CS16: level}}, nil)
	if len(r.Buttons) != 2 || r.Buttons[0].ThroughWall == nil || r.Buttons[0].ThroughWall.X > 100 || r.Buttons[1].ThroughWall != nil || r.Buttons[1].Button.Bounds.Min.Z < 800 {
		t.Errorf("%+v", r.Buttons)
	}
	if !slices.ContainsFunc(r.Trace.States, func(s plan.State) bool { return s.Origin.Y > 300 }) {
		t.Error("the easiest way does not go round the wall")
	}
}
