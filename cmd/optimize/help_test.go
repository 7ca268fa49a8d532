package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

var helpFlag = regexp.MustCompile(`(?m)^ {6}--([\w-]+)`)

func listedFlags(t *testing.T, command string) (flags []string) {
	t.Helper()
	var help strings.Builder
	root := newRoot()
	root.SetOut(&help)
	if root.SetArgs([]string{command, "--help"}); root.Execute() != nil {
		t.Fatalf("%s has no help", command)
	}
	for _, match := range helpFlag.FindAllStringSubmatch(help.String(), -1) {
		flags = append(flags, match[1])
	}
	return flags
}

func TestHelpLeavesOutFlagsThatChangeNothing(t *testing.T) {
	for command, want := range map[string]string{
		"map":    "html plot json with",
		"bench":  "html json workers time",
		"replay": "map from tape hltas hltas-from nav html plot json with rules set cfg weapon",
	} {
		if got := strings.Join(listedFlags(t, command), " "); got != want {
			t.Errorf("%s lists %q, want %q", command, got, want)
		}
	}
	if got := listedFlags(t, "batch"); !slices.Contains(got, "profile") || !slices.Contains(got, "game") {
		t.Errorf("batch lists only %q", got)
	}
}

func TestEveryCommonFlagInHelpIsTaken(t *testing.T) {
	testkit.InFolder(t, testkit.Files{
		"a.bsp": string(testkit.GoldSrcMap(testkit.Box(-200, -200, -64, 200, 200, 0))), "a.cfg": "hostname a",
		"a.csv": "# game = cs16\n# origin = 0 0 36.03125\n# box = -99 -99 -9 99 99 0\nmsec,pitch,yaw,forward,side,up,jump,duck\n10,0,0,0,0,0,0,0\n",
	})
	asked := map[string]string{
		"fog": "--speed=300", "chain": "--hops=1 --speed=300", "jump": "--technique=lj", "gap": "--width=200", "scroll": "--gaps=2 --speed=300",
		"overbounce": "--height=315", "route": "--file=a.bsp --from=0,0,40 --to=99,0,36", "map": "--file=a.bsp", "review": "--file=a.csv", "replay": "--file=a.csv",
		"check": "--file=a.bsp --from=0,0,40 --to=99,0,36", "jumpbug": "--height=600", "improve": "--file=a.csv", "compare": "--file=a.csv --other=a.csv --merge",
	}
	for _, q := range question.All() {
		values := map[string]string{
			"game": "q3", "set": "sv_gravity=700", "cfg": "a.cfg", "weapon": "scout", "msec": "5", "profile": "human", "strafes": "4",
			"max-turn": "4", "max-turn-change": "1", "efficiency": "90", "workers": "1", "seed": "1", "effort": "2", "time": "1s",
		}
		if q.Name == "route" || q.Name == "check" {
			values["game"] = "cs16"
		}
		if q.Name == "overbounce" {
			values["set"] = "g_gravity=700"
		}
		for _, flag := range listedFlags(t, q.Name) {
			form := q.NewForm()
			args := strings.Fields(asked[q.Name])
			if value, common := values[flag]; common {
				args = append(args, "--"+flag+"="+value)
			}
			if err := form.Flags.Parse(args); err != nil {
				t.Fatal(err)
			}
			task, err := form.Prepare()
			if err == nil && (flag == "tape" || flag == "hltas") {
				out := outputs{tape: "out.csv"}
				if flag == "hltas" {
					out = outputs{hltas: "out.hltas"}
				}
				if err = out.checkGame(task.Game()); err == nil {
					err = out.check(work{planless: task.Planless})
				}
			}
			if err != nil {
				t.Errorf("%s lists --%s, but: %v", q.Name, flag, err)
			}
		}
	}
}
