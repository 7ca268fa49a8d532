package studio

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/studio/store"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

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
	for name, content := range map[string]string{"run.csv": tape, "server.cfg": "sv_gravity 700\nexec " + outside + "\n", "jobs.toml": "[[job]]\n"} {
		if id, refusal := v.drop(name, content); id != "" || strings.Contains(refusal, v.store.Folder) || aFlag.MatchString(refusal) {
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

func TestARunFindsItsMapByContentAndIsShownOnNoOther(t *testing.T) {
	maker := visit(t)
	level, _ := maker.drop("x.bsp", flatMap)
	route, _ := maker.ask("route", across(level), never)
	tape, bot := maker.saved(route, asTape), maker.saved(route, asBot)

	v := visit(t)
	own, _ := v.drop("renamed (1).bsp", flatMap)
	other, _ := v.drop("x.bsp", highMap)
	var run string
	for name, content := range map[string]string{"bot.nav": bot, "new.csv": tape, "old.csv": regexp.MustCompile(`# made on.*\n`).ReplaceAllString(tape, "")} {
		var refusal string
		if run, refusal = v.drop(name, content); refusal != "" || string(v.file(run).On) != own {
			t.Fatalf("%s is not put on its map: %s", name, refusal)
		}
		for level, fits := range map[string]bool{own: true, other: false} {
			given := across(level)
			if !fits {
				given["from"], given["to"] = "-200,0,140", "200,0,136"
			}
			st, _ := v.ask("route", given, never)
			st, _ = decoded[status](v.call("/answers/"+string(st.ID)+"?with="+run, ""))
			if strings.Contains(st.HTML, "A - B") != fits || strings.Contains(st.Trouble, "not made on this map") == fits {
				t.Errorf("%s beside a route that it fits (%v): %q", name, fits, st.Trouble)
			}
		}
	}
}

func TestARunWaitsForItsMapAndOneOnAnotherVersionSaysSo(t *testing.T) {
	maker := visit(t)
	level, _ := maker.drop("x.bsp", flatMap)
	route, _ := maker.ask("route", across(level), never)

	v := visit(t)
	bot, _ := v.drop("bot.nav", maker.saved(route, asBot))
	v.drop("high.bsp", highMap)
	unplaced := v.file(bot).On
	wider, _ := v.drop("x.bsp", string(testkit.PaintedMap(testkit.Box(-300, -300, -16, 300, 300, 0))))
	tape, _ := v.drop("run.csv", maker.saved(route, asTape))
	if st, _ := v.ask("replay", values{"file": tape}, never); unplaced != "" || string(v.file(bot).On) != wider || !strings.Contains(st.HTML, "may be another map") {
		t.Errorf("the bot's file is on %q and then on %q, or the tape has no warning", unplaced, v.file(bot).On)
	}
}

func TestEachMapOfAnArchiveCanBeChosen(t *testing.T) {
	v := visit(t)
	higher := string(testkit.NewQ3Map(testkit.Box(-256, -256, -16, 256, 256, 64)).Bytes())
	added, p := decoded[[]store.File](v.call("POST /files?name=Pack.pk3", testkit.Pk3(testkit.Files{"maps/a.bsp": q3Map, "maps/b.bsp": higher, "maps/bad.bsp": "x"})))
	if len(added) != 2 || added[1].Name != "Pack.pk3:b" {
		t.Fatalf("%v: %+v", p, added)
	}
	v.call("DELETE /files/"+string(added[0].ID), "")
	st, p := v.ask("q3-route", values{"file": string(added[1].ID), "from": "-200,0,100", "to": "200,0,88", "quick": "on"}, never)
	if kept, _ := decoded[store.File](v.call("POST /answers/"+string(st.ID)+"/keep", "")); kept.On != added[1].ID {
		t.Errorf("%v: its run is kept as %+v", p, kept)
	}
}

func TestEndingTheProgramKeepsTheBestSoFar(t *testing.T) {
	folder := t.TempDir()
	v := visitIn(t, folder)
	level, _ := v.drop("flat.bsp", flatMap)
	given := across(level)
	given["time"], given["quick"] = "1h", ""
	st, _ := v.ask("route", given, arrives)
	v.end()
	v = visitIn(t, folder)
	if st, p := v.await(st.ID, never); st.State != store.Stopped || !strings.Contains(v.saved(st, asTape), "origin = -200") {
		t.Errorf("%v: %+v", p, st.Answer)
	}
}

// The sample was written in format version 1, in another place, and must open whole in every later program.
func TestStoredFolderOpensWhole(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/folder-v1")); err != nil {
		t.Fatal(err)
	}
	v := visitIn(t, folder)
	k, _ := decoded[kept](v.call("/history", ""))
	if len(k.Answers) != 3 || len(k.Places) != 1 || k.Places[0].Values["to"] != "200,0,36" || k.Trouble != "" {
		t.Fatalf("got %+v", k)
	}
	for _, a := range k.Answers {
		st, p := v.await(a.ID, never)
		if page := v.saved(st, asPage); p.Message != "" || st.Headline == "" || strings.Contains(page, "left out") || strings.Contains(page, `id="scene"`) != (a.On != "") {
			t.Errorf("%s: %v", a.Name, p)
		}
	}
	if st, p := v.ask("replay", values{"file": v.example("my run")}, never); st.HTML == "" {
		t.Errorf("its tape does not play: %v", p)
	}
}
