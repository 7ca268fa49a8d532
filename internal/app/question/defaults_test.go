package question

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

func keysOf(t *testing.T, value any) (keys map[string]json.RawMessage) {
	t.Helper()
	if err := json.Unmarshal(testkit.Must(json.Marshal(value))(t), &keys); err != nil {
		t.Fatal(err)
	}
	return keys
}

// sameAs wants every figure of a Go call's result in a command's answer.
func sameAs(t *testing.T, q Question, flags string) func(result any, err error) {
	return func(result any, err error) {
		t.Helper()
		answer := keysOf(t, answerOf(t, q, strings.Fields(flags)...))
		for key, got := range keysOf(t, testkit.Must(result, err)(t)) {
			if !reflect.DeepEqual(got, answer[key]) {
				t.Errorf("%s %s: %s is %.80s from Go, and %.80s from the command", q.Name, flags, key, got, answer[key])
			}
		}
	}
}

func TestAnOptionLeftOutIsTheCommandsDefault(t *testing.T) {
	ctx := t.Context()
	tas := search.Rules{Profile: objectives.Profile{Name: objectives.TAS}}
	pro := search.Rules{Profile: objectives.Profile{Skill: objectives.Pro}}
	q3 := search.Rules{Settings: plan.Settings{Game: plan.Q3}}
	landing := search.FOGOptions{Speed: 310}

	sameAs(t, chainQuestion, "--hops=1 --speed=310")(search.Chain(ctx, search.ChainOptions{Hops: 1, Speed: 310}))
	sameAs(t, chainQuestion, "--hops=1 --speed=310 --skill=pro")(search.Chain(ctx, search.ChainOptions{Rules: pro, Hops: 1, Speed: 310}))
	sameAs(t, chainQuestion, "--frames=40 --speed=250 --profile=tas")(search.Chain(ctx, search.ChainOptions{Rules: tas, Frames: 40, Speed: 250}))
	sameAs(t, chainQuestion, "--hops=1 --speed=320 --game=q3")(search.Chain(ctx, search.ChainOptions{Rules: q3, Hops: 1, Speed: 320}))
	sameAs(t, fogQuestion, "--speed=310")(search.FOG(ctx, landing))
	sameAs(t, scrollQuestion, "--speed=310 --gaps=2,3")(search.Scroll(ctx, search.ScrollOptions{FOGOptions: landing, Wheel: search.Wheel{Gaps: []int{2, 3}}}))
	sameAs(t, jumpQuestion, "--technique=wj --profile=tas")(search.Jump(ctx, search.JumpOptions{Rules: tas, Technique: objectives.WeirdJump}))
	sameAs(t, gapQuestion, "--width=300 --height=80")(search.Gap(ctx, search.GapOptions{Width: 300, Height: 80}))
	sameAs(t, jumpbugQuestion, "")(search.Jumpbug(ctx, search.JumpbugOptions{}))
	sameAs(t, overbounceQuestion, "--max-height=200")(search.OverbounceHeights(ctx, search.OverbounceHeightsOptions{MaxHeight: 200}))
	sameAs(t, overbounceQuestion, "--height=315")(search.Overbounce(ctx, search.OverbounceOptions{Height: 315}))

	const hop = "hop.csv"
	m := testkit.NewQ3Map(slab(-512, 0, 260), slab(-512, 1024, 0))
	testkit.InFolder(t, testkit.Files{"m.bsp": string(m.Bytes())})
	floors := search.OverbounceFloorsOptions{Map: testkit.Must(results.ReadMap("m.bsp", plan.Q3))(t)}
	sameAs(t, overbounceQuestion, "--file=m.bsp")(search.OverbounceFloors(ctx, floors))

	if err := results.SaveTape(hop, answerOf(t, chainQuestion, "--hops=1", "--speed=250", "--strafes=2").Head().Tape.Plan); err != nil {
		t.Fatal(err)
	}
	recording := testkit.Must(results.ReadRun(hop, results.RunSetting{}))(t)
	sameAs(t, reviewQuestion, "--file="+hop)(search.Review(ctx, search.ReviewOptions{Recording: recording}))
}

func TestAZeroThatIsMeantIsKept(t *testing.T) {
	ctx, rules := t.Context(), search.DefaultRules(plan.CS16)
	built := search.NewChainOptions(rules, 1, 310)
	built.Stamina = 0
	for _, rested := range []search.ChainOptions{built, {Hops: 1, Speed: 310, HasStamina: true}} {
		sameAs(t, chainQuestion, "--hops=1 --speed=310 --fuser2=0")(search.Chain(ctx, rested))
	}
	if rested := testkit.Must(search.Chain(ctx, built))(t); rested.Rows[0].Stamina != 0 {
		t.Errorf("a rested player takes off with the stamina %v", rested.Rows[0].Stamina)
	}
	sameAs(t, fogQuestion, "--speed=310 --fuser2=0")(search.FOG(ctx, search.FOGOptions{Speed: 310, HasStamina: true}))
	atRest := search.OverbounceHeightsOptions{Fall: search.Fall{HasSpeed: true}, MaxHeight: 200}
	sameAs(t, overbounceQuestion, "--max-height=200 --speed=0")(search.OverbounceHeights(ctx, atRest))
}
