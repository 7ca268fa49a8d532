package form

import (
	"slices"
	"sync"

	"github.com/hopsolve/hopsolve/internal/app/studio/store"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search"
)

// Job is what someone has come to do. It opens on the first of its forms.
type Job string

const (
	myJump  Job = "My jump"
	myRun   Job = "My run"
	aRoute  Job = "A map's route"
	myMap   Job = "Check my map"
	inQuake Job = "Quake 3"
)

// All returns the forms, job by job. They must not be changed.
var All = sync.OnceValue(func() []*Form {
	all := slices.Concat(jumpForms(), runForms(), mapForms(), quakeForms())
	for _, f := range all {
		f.complete()
	}
	return all
})

// Find returns the form with a key, or nil.
func Find(key string) *Form {
	if at := slices.IndexFunc(All(), func(f *Form) bool { return f.Key == key }); at >= 0 {
		return All()[at]
	}
	return nil
}

// choiceOf is the field of a flag that has a few values, of which the first is given too.
func choiceOf[Name ~string](flag, label string, words func(Name) string, values ...Name) Field {
	f := Field{Name: flag, Label: label}
	for _, value := range values {
		f.Choices = append(f.Choices, Choice{string(value), words(value), []Flag{{flag, string(value)}}})
	}
	return f
}

func asNamed[Name ~string](name Name) string { return string(name) }

func techniques(more ...objectives.Technique) Field {
	return choiceOf("technique", "Technique", func(t objectives.Technique) string {
		if t == "all" {
			return "all of them"
		}
		return t.Title()
	}, append(objectives.Techniques(), more...)...)
}

func player(start objectives.Skill) Field {
	f := Field{Name: "player", Label: "Player", Start: string(start), Choices: []Choice{
		{"human", "a flawless human, or my hands", nil}, {"tas", "a machine (TAS)", []Flag{{"profile", string(objectives.TAS)}}},
	}}
	for _, skill := range objectives.Skills() {
		f.Choices = append(f.Choices, Choice{string(skill), "a real player: " + string(skill), []Flag{{"skill", string(skill)}}})
	}
	return f
}

var (
	worlds = []store.Kind{store.Map, store.Course}

	ruleset = Field{Name: "server", Label: "Rules", Choices: []Choice{
		{"kreedz", "a public kreedz server", nil}, {"record", "a record, on your own server", []Flag{{"server", string(server.Record)}}},
	}}
	movement = Field{Name: "movement", Label: "Server", Choices: []Choice{
		{"kreedz", "kreedz", nil},
		{"surf", "surf: air acceleration 100", []Flag{{"set", "sv_airaccelerate=100"}}},
		{"bhop", "bhop: that, with no speed cap", []Flag{{"set", "sv_airaccelerate=100"}, {"set", "sv_enablebunnyhopping=1"}, {"set", "sv_autobunnyhopping=1"}}},
	}}

	world  = Field{Name: "file", Label: "Map or course", Files: worlds}
	older  = Field{Name: "against", Label: "Its older version", Files: worlds}
	from   = Field{Name: "from", Label: "Start", Kind: PlaceField, Hint: "the map's own"}
	to     = Field{Name: "to", Label: "Goal", Kind: PlaceField, Hint: "the map's own"}
	via    = Field{Name: "via", Label: "Places to pass", Kind: PlacesField}
	avoid  = Field{Name: "avoid", Label: "Places to avoid", Kind: PlacesField}
	quick  = Field{Name: "quick", Label: "Quick, with only a few passes", Start: "on"}
	run    = Field{Name: "file", Label: "Run", Files: store.Runs()}
	mine   = Field{Name: "file", Label: "My run", Files: store.Runs()}
	rival  = Field{Name: "other", Label: "The run to beat", Files: store.Runs()}
	runMap = Field{Name: "map", Label: "Its map, unless it is a tape", Files: worlds}
	merge  = Field{Name: "merge", Label: "Join the best stretches of both"}
	frames = Field{Name: "frames", Label: "Only the frames", Hint: "all, or such as 3000-3300"}
	goOn   = Field{Name: "time", Label: "Go on for", Hint: "such as 30s"}
	aMap   = Field{Name: "file", Label: "Map", Files: []store.Kind{store.Map}, needed: true}

	landing = Field{Name: "speed", Label: "Landing speed", Start: "310"}
	limits  = []string{"profile", "skill", "hands", "strafes", "max-turn", "max-turn-change", "efficiency"}
)

func jumpForms() []*Form {
	return []*Form{
		{Key: "target", Job: myJump, Title: "Jump further", Summary: "What would get me to my target?", Question: "jump", Measure: "distance", without: limits, Fields: []Field{
			techniques(), {Name: "present", Label: "I jump now", Start: "245", needed: true}, {Name: "target", Label: "I want to jump", Start: "250", needed: true}, movement,
		}},
		{Key: "jump", Job: myJump, Title: "Longest jump", Question: "jump", Measure: "distance", without: []string{"present"}, Fields: []Field{
			techniques(objectives.LadderJump, "all"), player(""), movement,
		}},
		{Key: "gap", Job: myJump, Title: "Gap", Question: "gap", Measure: "slack", Fields: []Field{
			{Name: "width", Label: "Width", Start: "240"}, {Name: "height", Label: "Height of the far side", Hint: "0"},
			{Name: "run-up", Label: "Room for a run-up", Hint: "no limit"}, player(""), movement,
		}},
		{Key: "chain", Job: myJump, Title: "Hops", Question: "chain", Measure: "value", Fields: []Field{
			{Name: "hops", Label: "Hops", Start: "5"}, {Name: "speed", Label: "Starting speed", Start: "310"},
			choiceOf("objective", "Get the most", asNamed, search.ChainObjectives(plan.CS16)...),
			{Name: "moves", Label: "Moves", Hint: "bhop; also standup, ducktap"}, player(""), movement,
		}},
		{Key: "fog", Job: myJump, Title: "FOG", Question: "fog", Fields: []Field{landing, movement}},
		{Key: "scroll", Job: myJump, Title: "Wheel", Question: "scroll", Fields: []Field{{Name: "gaps", Label: "Frames between notches", Start: "2,2,3"}, landing, movement}},
		{Key: "jumpbug", Job: myJump, Title: "Jumpbug", Question: "jumpbug", Fields: []Field{{Name: "height", Label: "Height of the drop", Hint: "list all that work"}}},
	}
}

func runForms() []*Form {
	return []*Form{
		{Key: "review", Job: myRun, Title: "Review", Question: "review", Fields: []Field{
			run, {Name: "map", Label: "Its map, for the timer and the 3D view", Files: worlds}, {Name: "jumps", Label: "Jumps to look at", Hint: "the ten longest"}, player(""),
		}},
		{Key: "compare", Job: myRun, Title: "Compare", Question: "compare", Fields: []Field{mine, rival, runMap, player(""), merge}},
		{Key: "improve", Job: myRun, Title: "Improve", Question: "improve", Fields: []Field{run, runMap, frames, player(""), goOn}},
		{Key: "replay", Job: myRun, Title: "Replay", Question: "replay", Fields: []Field{{Name: "file", Label: "Run", Files: []store.Kind{store.Tape, store.Demo, store.Script}}, runMap}},
	}
}

func mapForms() []*Form {
	return []*Form{
		{Key: "route", Job: aRoute, Title: "Route", Question: "route", Fields: []Field{world, player(objectives.Pro), from, to, via, avoid, ruleset, movement, quick}},
		{Key: "map", Job: aRoute, Title: "What is in it", Question: "map", Fields: []Field{aMap}},
		{Key: "check", Job: myMap, Title: "Check", Question: "check", Fields: []Field{world, older, from, to, avoid, ruleset, movement}},
	}
}

func quakeForms() []*Form {
	rules := Field{Name: "rules", Label: "Rules", Choices: []Choice{{"own", "plain, or VQ3 on a timed map", nil}}}
	names := map[q3.Rules]string{q3.Plain: "plain Quake 3", q3.DefragVQ3: "DeFRaG, VQ3", q3.DefragCPM: "DeFRaG, CPM"}
	flat := choiceOf("rules", "Rules", func(r q3.Rules) string { return names[r] }, q3.AllRules()...)
	rules.Choices = append(rules.Choices, flat.Choices...)
	oneDrop := []string{"height", "objective", "hops", "strafes"}
	all := []*Form{
		{Key: "q3-route", Title: "Route", Question: "route", without: []string{"strafes", "objective"}, Fields: []Field{world, rules, from, to, via, avoid, quick}},
		{Key: "q3-improve", Title: "Improve", Question: "improve", without: []string{"strafes", "rules"}, Fields: []Field{run, frames, goOn}},
		{Key: "q3-compare", Title: "Compare", Question: "compare", without: []string{"strafes", "rules"}, Fields: []Field{mine, rival, merge}},
		{Key: "q3-check", Title: "Check", Question: "check", Fields: []Field{world, older, rules, from, to, avoid}},
		{Key: "q3-drop", Title: "Overbounce", Summary: "Does this drop overbounce, and how do I use it?", Question: "overbounce", Measure: "value",
			without: []string{"max-height", "pair"}, Fields: []Field{
				{Name: "height", Label: "Height of the drop", Start: "315", needed: true}, choiceOf("objective", "Get the most", asNamed, search.OverbounceObjectives()...), flat,
			}},
		{Key: "q3-heights", Title: "Overbounce heights", Summary: "Which drops overbounce?", Question: "overbounce", without: append(oneDrop, "pair"), Fields: []Field{
			{Name: "max-height", Label: "List the drops up to", Start: "1024", needed: true}, flat,
		}},
		{Key: "q3-floors", Title: "Overbounces on a map", Summary: "Where does this map overbounce?", Question: "overbounce", without: append(oneDrop, "max-height"), Fields: []Field{aMap, rules}},
		{Key: "q3-chain", Title: "Strafe jumps", Summary: "How much do strafe jumps gain?", Question: "chain", Measure: "value", Fields: []Field{
			{Name: "frames", Label: "Frames", Start: "450"}, {Name: "speed", Label: "Starting speed", Start: "320"},
			choiceOf("objective", "Get the most", asNamed, search.ChainObjectives(plan.Q3)...), flat,
		}},
		{Key: "q3-map", Title: "What is in it", Question: "map", Fields: []Field{aMap}},
	}
	for _, f := range all {
		f.Job, f.Game = inQuake, plan.Q3
	}
	return all
}
