package question

import (
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics/server"
)

func TestAPlanForAScriptIsForARecordServerOrIsRefusedEarly(t *testing.T) {
	const hop = "# game = cs16\n# map = m.bsp\n# entities = live\n# server = kreedz\n# origin = 0 0 76.03125\n" +
		"msec,pitch,yaw,forward,side,up,jump,duck\n10,0,0,0,0,0,0,0\n10,0,0,0,0,0,0,0\n"
	block := testkit.Entity{Keys: `classname func_door angles "90 0 0"`, Brush: testkit.Box(-32, -32, 0, 32, 32, 40)}
	testkit.InFolder(t, testkit.Files{"hop.csv": hop, "m.bsp": string(testkit.GoldSrcMap(testkit.Box(-300, -300, -16, 300, 300, 0), block))})
	const route = "--file=m.bsp --to=200,0,36 "
	for _, c := range []struct {
		question Question
		flags    string
		server   server.Ruleset
		refusal  string
	}{
		{routeQuestion, route + "--from=100,0,40", server.Record, ""},
		{routeQuestion, route + "--from=100,0,40 --server=kreedz", server.Kreedz, ""},
		{routeQuestion, route + "--after=hop.csv --frame=0", server.Record, ""},
		{routeQuestion, route + "--after=hop.csv", "", "blocks that hold still"},
		{routeQuestion, route + "--from=100,0,40 --msec=60", "", "cannot express msec 60"},
		{replayQuestion, "--file=hop.csv", "", "blocks that hold still"},
	} {
		form := c.question.NewForm()
		form.ForScript()
		if err := form.Flags.Parse(strings.Fields(c.flags)); err != nil {
			t.Fatal(err)
		}
		_, err := form.Prepare()
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: %v", c.flags, err)
		} else if err == nil && form.options.(*routeOptions).Server != c.server {
			t.Errorf("%s is not for %s", c.flags, c.server)
		}
	}
}
