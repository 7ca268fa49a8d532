package batch

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

func TestAListIsOneValueASweepOrRefused(t *testing.T) {
	read := func(command, line string) (*File, error) {
		return Read(write(t, filepath.Join(t.TempDir(), "jobs.toml"), "[[job]]\n"+line+"\ncommand = "+command))
	}
	values := func(command, line string) string {
		return strings.Join(testkit.Must(read(command, line))(t).tables[0].options[0].values, " / ")
	}
	const gap, review, route, improve = "'gap'\nwidth = 200", "'review'\nfile = 'a.dem'", "'route'\nfile = 'a.bsp'", "'improve'\nfile = 'a.csv'"
	for _, c := range []struct{ command, line, want string }{
		{"'scroll'", "gaps = [2, 2, 3]", "2,2,3"},
		{"'chain'", "odds = [0.5, 0.4, 0.1]", "0.5,0.4,0.1"},
		{"'chain'", "fogs = [1, 2, 2]", "1,2,2"},
		{route, "draw = [2, 1, 2]", "2,1,2"},
		{route, "from = [0, -8, 36]", "0,-8,36"},
		{route, "velocity = [250, 10, 0]", "250,10,0"},
		{route, "to = [1, 2, 3, 4, 5, 6]", "1,2,3,4,5,6"},
		{route, "via = [1, 2, 36]", "1,2,36"},
		{route, "via = [[1, 2, 36]]", "1,2,36"},
		{route, "via = [[[1, 2, 36], [9, 0, 36]]]", "1,2,36 | 9,0,36"},
		{improve, "frames = [100, 300]", "100-300"},
		{"'scroll'", "gaps = [2]", "2"},
		{"'scroll'", "gaps = ['2', '2,3']", "2 / 2,3"},
		{"'scroll'", "gaps = { from = 2, to = 4, step = 1 }", "2 / 3 / 4"},
		{"'chain'", "hops = [3, 5]", "3 / 5"},
		{"'chain'", "frames = [100, 300]", "100 / 300"},
		{"'jump'", "technique = ['lj', 'cj']", "lj / cj"},
		{route, "to = ['0,0,36', '9,0,36']", "0,0,36 / 9,0,36"},
		{route, "from = [[0, 0, 36], [9, 0, 36]]", "0,0,36 / 9,0,36"},
		{route, "end-heading = [0, 90, 180]", "0 / 90 / 180"},
		{improve, "frames = ['1-5', '5-9']", "1-5 / 5-9"},
	} {
		if got := values(c.command, c.line); got != c.want {
			t.Errorf("%s is %s, want %s", c.line, got, c.want)
		}
	}
	spellings := regexp.MustCompile(`line 2: .* write (.*) for one job, or (.*) for 2 jobs`)
	for _, c := range []struct{ command, line, one, swept string }{
		{"['scroll', 'chain']", "Gaps = ['2', '3']", "2,3", "2 / 3"},
		{"'chain'", "odds = [0.5, 0.3]", "0.5,0.3", "0.5 / 0.3"},
		{"'chain'", "moves = ['bhop', 'standup']", "bhop,standup", "bhop / standup"},
		{gap, "technique = ['lj', 'cj']", "lj,cj", "lj / cj"},
		{review, "jumps = [3, 7]", "3,7", "3 / 7"},
		{route, "end-heading = [90, 5]", "90,5", "90 / 5"},
		{route, "avoid = ['0,0,36', '9 0 36']", "0,0,36 | 9 0 36", "0,0,36 / 9 0 36"},
		{route, "via = [[0, 0, 36], [9, 0, 36]]", "0,0,36 | 9,0,36", "0,0,36 / 9,0,36"},
	} {
		_, err := read(c.command, c.line)
		offered := spellings.FindStringSubmatch(fmt.Sprint(err))
		if offered == nil {
			t.Errorf("%s gives %v", c.line, err)
			continue
		}
		if one, swept := values(c.command, offered[1]), values(c.command, offered[2]); one != c.one || swept != c.swept {
			t.Errorf("%s is %s, and %s is %s", offered[1], one, offered[2], swept)
		}
	}
}
