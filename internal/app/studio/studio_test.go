package studio

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

// visitor uses a studio of its own.
type visitor struct {
	*Studio
	t *testing.T
}

func visit(t *testing.T) visitor {
	s := testkit.Must(Open(0))(t)
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- s.Serve(ctx) }()
	t.Cleanup(func() {
		stop()
		if err := <-served; err != nil {
			t.Error(err)
		}
		if _, err := os.Stat(s.files.folder); err == nil {
			t.Error("its files are left behind")
		}
	})
	return visitor{s, t}
}

func (v visitor) request(path, body string) *http.Request {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	return testkit.Must(http.NewRequest(method, "http://"+v.listener.Addr().String()+path, strings.NewReader(body)))(v.t)
}

func (v visitor) send(r *http.Request) (code int, body string) {
	response := testkit.Must(http.DefaultClient.Do(r))(v.t)
	defer func() { _ = response.Body.Close() }()
	return response.StatusCode, string(testkit.Must(io.ReadAll(response.Body))(v.t))
}

// call returns the body of a success, or else the problem.
func (v visitor) call(path, body string) (string, problem) {
	var p problem
	code, reply := v.send(v.request("/"+v.token+path, body))
	if code >= 300 && json.Unmarshal([]byte(reply), &p) != nil {
		v.t.Fatalf("%s: %d %s", path, code, reply)
	}
	return reply, p
}

func (v visitor) drop(name, content string) (id string, refusal string) {
	reply, p := v.call("/files?name="+url.QueryEscape(name), content)
	var f struct{ ID string }
	_ = json.Unmarshal([]byte(reply), &f)
	return f.ID, p.Message
}

// ask waits until a job has got so far.
func (v visitor) ask(name string, given values, until func(status) bool) (st status, p problem) {
	reply, p := v.call("/answers/"+name, string(testkit.Must(json.Marshal(given))(v.t)))
	for p.Message == "" && json.Unmarshal([]byte(reply), &st) == nil && !st.Finished && !until(st) {
		reply, p = v.call("/answers/"+name, "")
	}
	return st, p
}

func never(status) bool { return false }

func (v visitor) example(name string) string {
	return v.files.latest(func(f *file) bool { return f.Name == name }).ID
}

var flatMap = string(testkit.PaintedMap(testkit.Box(-256, -256, -16, 256, 256, 0)))

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	v := visit(t)
	own := "/" + v.token + "/state"
	for name, c := range map[string]struct {
		path, host, origin string
		want               int
	}{
		"the page":         {path: "/?token=" + v.token, want: 200},
		"its own origin":   {path: own, origin: "http://" + v.listener.Addr().String(), want: 200},
		"no token":         {path: "/", want: 403},
		"a wrong token":    {path: "/?token=" + v.token[1:], want: 403},
		"none in the path": {path: "/state", want: 403},
		"another host":     {path: own, host: "other.example", want: 403},
		"another origin":   {path: own, origin: "http://other.example", want: 403},
		"a hidden origin":  {path: own, origin: "null", want: 403},
	} {
		r := v.request(c.path, "")
		if r.Host = c.host; c.origin != "" {
			r.Header.Set("Origin", c.origin)
		}
		if code, _ := v.send(r); code != c.want {
			t.Errorf("%s gets %d", name, code)
		}
	}
	if !strings.HasPrefix(v.URL(), "http://127.0.0.1:") || visit(t).token == v.token {
		t.Errorf("the address is %s", v.URL())
	}
}

func TestEachFormAnswersAsItStarts(t *testing.T) {
	v := visit(t)
	level, _ := v.drop("flat.bsp", flatMap)
	for _, q := range slices.DeleteFunc(question.All(), func(q question.Question) bool { return q.Title == "" }) {
		given := values{"time": "300ms"}
		for _, field := range q.Fields {
			given[field.Name] = field.Start
		}
		if !q.Optional {
			given["file"] = map[string]string{"route": v.example("hops.toml"), "check": v.example("hops.toml"), "map": level}[q.Name]
		}
		if q.OnMap && given["file"] == "" {
			given["file"] = v.example("hopping.csv")
		}
		if q.Repeats {
			given["other"] = given["file"]
		}
		if st, p := v.ask(q.Name, given, never); !strings.Contains(st.HTML, "<h1>") || !strings.HasPrefix(st.Command, "optimize "+q.Name) {
			t.Errorf("%s: %v, %+v", q.Name, p, st)
		}
	}
}

func TestAnErrorGoesToItsField(t *testing.T) {
	v := visit(t)
	course := v.example("hops.toml")
	for _, c := range []struct {
		question string
		given    values
		want     problem
	}{
		{"fog", values{"speed": "fast"}, problem{"speed", `“Landing speed” needs a number, not "fast"`}},
		{"fog", values{}, problem{"speed", "“Landing speed” is missing"}},
		{"chain", values{"hops": "9000", "speed": "300"}, problem{"hops", "hops must be"}},
		{"chain", values{"hops": "2", "speed": "300", "set": "sv_gravty=1"}, problem{"set", "did you mean"}},
		{"gap", values{}, problem{"width", "needed"}},
		{"route", values{"file": course, "from": "-50,0,0", "to": "0,0,36", "quick": "on"}, problem{"from", "inside a solid"}},
		{"route", values{"file": course, "via": "0,0,36\n1,2"}, problem{"via", "“Places to pass” needs"}},
		{"route", values{"file": v.example("hopping.csv")}, problem{"file", "hopping.csv is a tape, not"}},
	} {
		if _, got := v.ask(c.question, c.given, never); got.Field != c.want.Field || !strings.Contains(got.Message, c.want.Message) {
			t.Errorf("%s %v: got %+v, want %+v", c.question, c.given, got, c.want)
		}
	}
}

func TestNoPathThatThePageNamesIsReadOrWritten(t *testing.T) {
	v, folder := visit(t), t.TempDir()
	outside := filepath.Join(folder, "flat.bsp")
	if err := os.WriteFile(outside, []byte(flatMap), 0o600); err != nil {
		t.Fatal(err)
	}
	tape := "# game = cs16\n# map = " + outside + "\n# origin = 0 0 36.03125\nmsec,pitch,yaw,forward,side,up,jump,duck\n10,0,0,0,0,0,0,0\n"
	if _, p := v.ask("map", values{"file": outside}, never); p.Field != "file" {
		t.Errorf("a path as a file gives %+v", p)
	}
	for name, content := range map[string]string{"run.csv": tape, "server.cfg": "sv_gravity 700\nexec " + outside + "\n"} {
		if id, refusal := v.drop(name, content); id != "" || strings.Contains(refusal, v.files.folder) {
			t.Errorf("%s is taken, or refused with %q", name, refusal)
		}
	}
	v.drop("../../flat.bsp", flatMap)
	id, refusal := v.drop("run.csv", tape)
	if err := os.Remove(outside); err != nil {
		t.Fatal(err)
	}
	st, _ := v.ask("review", values{"file": id, "save-hands": filepath.Join(folder, "me.toml"), "cfg": outside}, never)
	if st.Command != "optimize review run.csv" || st.HTML == "" || len(testkit.Must(os.ReadDir(folder))(t)) > 0 {
		t.Errorf("with its map dropped too: %s, %+v", refusal, st)
	}
}

func TestADroppedFileGetsAPlainName(t *testing.T) {
	for name, want := range map[string]string{
		`C:\maps\kz_é (2).bsp`: "kz_é (2).bsp", "../a.bsp": "a.bsp", "..": "__", "": "_", "-x;$(y)<b>.bsp": "_x__(y)_b_.bsp",
		strings.Repeat("a", 999) + ".dem": strings.Repeat("a", 56) + ".dem",
	} {
		if got := plainName(name); got != want {
			t.Errorf("%q becomes %q, want %q", name, got, want)
		}
	}
}

func TestTooLargeAFileIsRefusedBeforeItIsRead(t *testing.T) {
	if _, err := visit(t).files.add("big.bsp", new(bytes.Buffer), maxFileBytes+1); err == nil || !strings.Contains(err.Error(), "the limit is 256 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestStopKeepsTheRouteAndItsTapeLooksForTheMapBesideIt(t *testing.T) {
	v := visit(t)
	level, _ := v.drop("kz flat.bsp", flatMap)
	st, p := v.ask("route", values{"file": level, "from": "-200 0 40", "to": "200,0,36", "effort": "64", "time": "1h"}, func(st status) bool { return st.Arrives })
	if want := `optimize route "kz flat.bsp" --from "-200 0 40" --to 200,0,36 --effort 64 --time 1h`; st.Command != want {
		t.Fatalf("%v, %s", p, st.Command)
	}
	v.call("/answers/route/stop", " ")
	<-testkit.Must(v.desk.job("route"))(t).ended
	if reply, _ := v.call("/answers/route", ""); json.Unmarshal([]byte(reply), &st) != nil || len(st.Formats) != 4 || !strings.Contains(st.HTML, "Route through kz flat.bsp") {
		t.Errorf("it ends as %+v", st)
	}
	for _, f := range st.Formats {
		if saved, _ := v.call("/answers/route/save/"+string(f), ""); strings.Contains(saved, v.files.folder) || f == asTape && !strings.Contains(saved, "# map = kz flat.bsp\n") {
			t.Errorf("the %s names the wrong place for its map", f)
		}
	}
}

func TestARunThatDoesNotArriveHasNoScriptAndNoBotFile(t *testing.T) {
	v := visit(t)
	level, _ := v.drop("flat.bsp", flatMap)
	st, p := v.ask("route", values{"file": level, "from": "-200,0,40", "to": "200,0,36", "avoid": "-20,-900,-200,100,900,500", "quick": "true"}, never)
	if !slices.Equal(st.Formats, []format{asTape, asPage}) {
		t.Errorf("it can be saved as %v: %v %v", st.Formats, p, st.Problem)
	}
}
