package studio

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/studio/form"
	"github.com/hopsolve/hopsolve/internal/app/studio/store"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// starts returns what each form begins with, and a file for each that it needs.
func (v visitor) starts() map[*form.Form]values {
	all := map[*form.Form]values{}
	q3Run, _ := v.drop("q3.csv", "# game = q3\n# box = -999 -999 -9 999 999 0\n# origin = 0 0 24.125\nmsec,pitch,yaw,forward,side,up\n"+strings.Repeat("8,0,0,127,0,0\n", 100))
	level, _ := v.drop("flat.bsp", flatMap)
	q3Level, _ := v.drop("q3.bsp", q3Map)
	files := map[plan.Game]map[store.Kind]string{
		plan.CS16: {store.Course: v.example("hops.toml"), store.Map: level, store.Tape: v.example("hopping.csv")},
		plan.Q3:   {store.Course: v.example("overbounce.toml"), store.Map: q3Level, store.Tape: q3Run},
	}
	for _, f := range form.All() {
		all[f] = values{}
		for _, field := range f.Fields {
			all[f][field.Name] = field.Start
			for _, kind := range field.Files {
				if id := files[f.Game][kind]; id != "" && (field.Name == "file" || field.Name == "other") {
					all[f][field.Name] = id
				}
			}
		}
	}
	return all
}

var (
	aFlag    = regexp.MustCompile(`(?i)\B--[a-z]+|terminal|command|"optimize`)
	notWords = regexp.MustCompile(`(?s)<svg.*?</svg>|>\s*optimize [^<]*`)
)

func TestEachFormAnswersAsItStartsAndAgainAfterARestart(t *testing.T) {
	folder, asked := t.TempDir(), []status{}
	v := visitIn(t, folder)
	for f, given := range v.starts() {
		given["time"] = "400ms"
		st, p := v.ask(f.Key, given, never)
		if !strings.Contains(st.HTML, "<h1>") || !strings.HasPrefix(st.Command, "optimize "+f.Question) || st.Headline == "" && st.State == store.Finished {
			t.Fatalf("%s: %v, %+v", f.Key, p, st.Answer)
		}
		if flag := aFlag.FindString(notWords.ReplaceAllString(st.HTML, "") + st.Headline); flag != "" {
			t.Errorf("the answer of %s speaks of %s", f.Key, flag)
		}
		asked = append(asked, st)
	}
	v.end()
	v = visitIn(t, folder)
	for _, before := range asked {
		if st, p := v.await(before.ID, never); p.Message != "" || st.Headline != before.Headline || st.State != before.State || !slices.Equal(st.Formats, before.Formats) {
			t.Errorf("%s: %v, %q as %v after %q as %v", before.Form, p, st.Headline, st.Formats, before.Headline, before.Formats)
		}
	}
}

func TestAnyBadValueIsBlamedOnItsFieldInTheFormsOwnWords(t *testing.T) {
	v := visit(t)
	for f, start := range v.starts() {
		filling, _ := v.filling(f.Key)
		for _, field := range f.Fields {
			if aFlag.MatchString(field.Help) {
				t.Errorf("the help of %s in %s is %q", field.Name, f.Key, field.Help)
			}
			for _, bad := range []string{"x", "-5", "99999999", "1,2", "3"} {
				given := maps.Clone(start)
				given[field.Name] = bad
				_, _, err := filling.Prepare(given)
				if p, refused := err.(*form.Problem); refused && (p.Field != field.Name || aFlag.MatchString(p.Message)) { //nolint:errorlint // It is never wrapped.
					t.Errorf("%s with %s = %s: %s: %s", f.Key, field.Name, bad, p.Field, p.Message)
				}
			}
		}
	}
}

func TestAnErrorGoesToItsField(t *testing.T) {
	v := visit(t)
	course := v.example("hops.toml")
	level, _ := v.drop("flat.bsp", flatMap)
	other, _ := v.drop("other.csv", "# game = cs16\n# map = flat.bsp\n# origin = 0 0 36.03125\nmsec,pitch,yaw,forward,side,up,jump,duck\n10,0,0,0,0,0,0,0\n")
	for _, c := range []struct {
		form, field, want string
		given             values
	}{
		{"fog", "speed", `“Landing speed” needs a number, not "fast"`, values{"speed": "fast"}},
		{"fog", "speed", "“Landing speed” is missing", values{}},
		{"chain", "hops", "“Hops” must be", values{"hops": "9000", "speed": "300"}},
		{"chain", "set", "did you mean", values{"hops": "2", "speed": "300", "set": "sv_gravty=1"}},
		{"compare", "other", "needs a second run", values{"file": v.example("hopping.csv"), "player": "human"}},
		{"compare", "other", "not on the same map", values{"file": v.example("hopping.csv"), "other": other}},
		{"target", "target", "above the 250", values{"present": "250", "target": "245"}},
		{"gap", "width", "needed", values{}},
		{"route", "from", "inside a solid", values{"file": course, "from": "-50,0,0", "to": "0,0,36", "quick": "on"}},
		{"route", "via", "“Places to pass” needs", values{"file": course, "via": "0,0,36\n1,2"}},
		{"route", "to", "give one with “Goal”", values{"file": level, "from": "0,0,40"}},
		{"route", "file", "hopping.csv is a tape", values{"file": v.example("hopping.csv")}},
	} {
		if _, got := v.ask(c.form, c.given, never); got.Field != c.field || !strings.Contains(got.Message, c.want) {
			t.Errorf("%s %v: got %+v, want %q", c.form, c.given, got, c.want)
		}
	}
}

func TestTwoAnswersOfOneFormKeepApartAndAStoppedOneSaysSoFirst(t *testing.T) {
	v := visit(t)
	level, _ := v.drop("kz flat.bsp", flatMap)
	long, p := v.ask("route", values{"file": level, "from": "-200 0 40", "to": "200,0,36", "effort": "64", "time": "1h"}, arrives)
	if want := `optimize route "kz flat.bsp" --from "-200 0 40" --to 200,0,36 --effort 64 --time 1h`; long.Command != want {
		t.Fatalf("%v, %s", p, long.Command)
	}
	short, _ := v.ask("route", values{"file": level, "from": "0 0 40", "to": "200,0,36", "quick": "on"}, never)
	if long, _ = v.await(long.ID, arrives); long.State != store.Running || short.State != store.Finished || strings.Contains(short.HTML, "Stopped") {
		t.Fatalf("they are %s and %s", long.State, short.State)
	}
	v.call("POST /answers/"+string(long.ID)+"/stop", "")
	long, _ = v.await(long.ID, never)
	if head, _, _ := strings.Cut(long.HTML, "<h1>"); long.State != store.Stopped || !strings.Contains(head, "Stopped") || len(long.Formats) != 5 {
		t.Errorf("it ends as %s, with %v and %s", long.State, long.Formats, head)
	}
	for _, f := range long.Formats {
		if strings.Contains(v.saved(long, f), v.store.Folder) {
			t.Errorf("the %s names the studio's folder", f)
		}
	}
	if tape := v.saved(long, asTape); !strings.Contains(tape, "# map = kz flat.bsp\n") || !strings.Contains(tape, "origin = -200") || !strings.Contains(v.saved(short, asTape), "origin = 0") {
		t.Error("a tape is not that of its answer")
	}
}

func TestAGoalInAPlaceToAvoidIsCalledThatAndHasNoScriptAndNoBotFile(t *testing.T) {
	v := visit(t)
	level, _ := v.drop("flat.bsp", flatMap)
	given := across(level)
	given["avoid"] = "200,0,36,90"
	if st, p := v.ask("route", given, never); !slices.Equal(st.Formats, []format{asTape, asPage, asJSON}) || st.Headline != "the goal lies in a place to avoid" {
		t.Errorf("%q can be saved as %v: %v", st.Headline, st.Formats, p)
	}
}

func TestADownloadIsNamedByItsContent(t *testing.T) {
	for name, want := range map[string]string{
		"Route through KZ_Big (1).bsp: 7.87 s, with a chance of 99.0%, pro": "Route-through-KZ_Big-1-7.87-s-pro", "../..": "answer", "Longest long jump, 273.02": "Longest-long-jump-273.02",
	} {
		if got := stemOf(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}
