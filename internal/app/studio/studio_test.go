package studio

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/studio/form"
	"github.com/hopsolve/hopsolve/internal/app/studio/store"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

// visitor uses a studio of its own.
type visitor struct {
	*Studio
	t   *testing.T
	end func()
}

type values = store.Values

func visit(t *testing.T) visitor { return visitIn(t, t.TempDir()) }

func visitIn(t *testing.T, folder string) visitor {
	s := testkit.Must(Open(0, folder))(t)
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- s.Serve(ctx) }()
	end := sync.OnceFunc(func() {
		stop()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(end)
	return visitor{s, t, end}
}

// request takes a path that may begin with a method.
func (v visitor) request(path, body string) *http.Request {
	method, rest, given := strings.Cut(path, " ")
	if !given {
		method, rest = http.MethodGet, path
	}
	return testkit.Must(http.NewRequest(method, "http://"+v.listener.Addr().String()+rest, strings.NewReader(body)))(v.t)
}

func (v visitor) send(r *http.Request) (code int, body string) {
	response := testkit.Must(http.DefaultClient.Do(r))(v.t)
	defer func() { _ = response.Body.Close() }()
	return response.StatusCode, string(testkit.Must(io.ReadAll(response.Body))(v.t))
}

// call returns the body of a success, or else the problem.
func (v visitor) call(path, body string) (string, form.Problem) {
	var p form.Problem
	code, reply := v.send(v.request(strings.Replace(path, "/", "/"+v.token+"/", 1), body))
	if code >= 300 && json.Unmarshal([]byte(reply), &p) != nil {
		v.t.Fatalf("%s: %d %s", path, code, reply)
	}
	return reply, p
}

func decoded[Value any](reply string, p form.Problem) (value Value, _ form.Problem) {
	_ = json.Unmarshal([]byte(reply), &value)
	return value, p
}

func (v visitor) drop(name, content string) (id string, refusal string) {
	added, p := decoded[[]store.File](v.call("POST /files?name="+url.QueryEscape(name), content))
	if len(added) == 0 {
		return "", p.Message
	}
	return string(added[0].ID), ""
}

func (v visitor) file(id string) *store.File {
	return testkit.Must(v.store.Files.Get(store.ID(id)))(v.t)
}

// ask waits until a search has got so far.
func (v visitor) ask(key string, given values, until func(status) bool) (status, form.Problem) {
	id, p := decoded[store.ID](v.call("POST /forms/"+key, string(testkit.Must(json.Marshal(given))(v.t))))
	if id == "" {
		return status{Answer: new(store.Answer)}, p
	}
	return v.await(id, until)
}

func (v visitor) await(id store.ID, until func(status) bool) (status, form.Problem) {
	for {
		if st, p := decoded[status](v.call("/answers/"+string(id), "")); p.Message != "" || st.State != store.Running || until(st) {
			return st, p
		}
	}
}

func (v visitor) saved(st status, f format) string {
	content, p := v.call("/answers/"+string(st.ID)+"/save/"+string(f), "")
	if p.Message != "" {
		v.t.Errorf("%s as %s: %s", st.Name, f, p.Message)
	}
	return content
}

func never(status) bool { return false }

func arrives(st status) bool { return strings.HasPrefix(st.Best, "Best") }

func (v visitor) example(name string) string {
	for _, f := range testkit.Must(v.store.Files.List())(v.t) {
		if f.Name == name {
			return string(f.ID)
		}
	}
	return ""
}

var (
	flatMap = string(testkit.PaintedMap(testkit.Box(-256, -256, -16, 256, 256, 0)))
	highMap = string(testkit.PaintedMap(testkit.Box(-256, -256, -16, 256, 256, 100)))
	q3Map   = string(testkit.NewQ3Map(testkit.Box(-256, -256, -16, 256, 256, 0)).Bytes())
)

func across(level string) values {
	return values{"file": level, "from": "-200 0 40", "to": "200,0,36", "quick": "on"}
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	v := visit(t)
	own := "/" + v.token + "/history"
	for name, c := range map[string]struct {
		path, host, origin string
		want               int
	}{
		"the page":         {path: "/?token=" + v.token, want: 200},
		"its own origin":   {path: own, origin: "http://" + v.listener.Addr().String(), want: 200},
		"no token":         {path: "/", want: 403},
		"a wrong token":    {path: "/?token=" + v.token[1:], want: 403},
		"none in the path": {path: "/history", want: 403},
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

func TestTheDoorIsPrivateAndGoesWithTheProgram(t *testing.T) {
	s := testkit.Must(Open(0, t.TempDir()))(t)
	door := testkit.Must(s.Door())(t)
	mode, text := testkit.Must(os.Stat(door))(t).Mode(), string(testkit.Must(os.ReadFile(door))(t))
	if mode&0o077 != 0 && runtime.GOOS != "windows" || strings.Contains(door, s.token) || !strings.Contains(text, s.URL()) {
		t.Errorf("%s has the mode %v, and holds %s", door, mode, text)
	}
	ended, end := context.WithCancel(t.Context())
	if end(); s.Serve(ended) != nil || os.Remove(door) == nil {
		t.Error("it is left behind")
	}
}
