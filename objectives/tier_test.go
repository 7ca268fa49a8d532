package objectives_test

import (
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
)

func TestATierIsGivenOnlyWhereThePluginGivesOne(t *testing.T) {
	type jump = objectives.RatedJump
	for name, c := range map[string]struct {
		change     func(*jump)
		tier, note string
	}{
		"legal":             {func(*jump) {}, "god", ""},
		"short":             {func(j *jump) { j.Stats.Distance = 239.9 }, "none", ""},
		"distance alone":    {func(j *jump) { j.Stats = objectives.JumpStats{Distance: 250} }, "holy", ""},
		"scout":             {func(j *jump) { j.Settings.WeaponSpeed = 260 }, "pro", ""},
		"sv_bounce":         {func(j *jump) { j.Settings.Bounce = 0 }, "god", ""},
		"fewer frames":      {func(j *jump) { j.Msec = 12 }, "god", ""},
		"14 strafes":        {func(j *jump) { j.Stats.Strafes = 14 }, "god", ""},
		"gravity":           {func(j *jump) { j.Settings.Gravity = 700 }, "none", "sv_gravity is 700, and the tiers are for the legal 800"},
		"100aa":             {func(j *jump) { j.Settings.AirAccelerate = 100 }, "none", "the legal 10"},
		"uncapped":          {func(j *jump) { j.Settings.EnableBunnyHopping = 1 }, "none", "the legal 0"},
		"no such weapon":    {func(j *jump) { j.Settings.WeaponSpeed = 255 }, "none", "maxspeed of 255"},
		"more frames":       {func(j *jump) { j.Msec = 9 }, "none", "under 10 ms"},
		"15 strafes":        {func(j *jump) { j.Stats.Strafes = 15 }, "none", "14 strafes"},
		"too far":           {func(j *jump) { j.Stats.Distance = 290.1 }, "none", "290 units"},
		"too fast":          {func(j *jump) { j.Stats.MaxSpeed = 386 }, "none", "385 units/s"},
		"bug check":         {func(j *jump) { j.Stats.Distance = 260.01 }, "god", "this long"},
		"bug check, ak47":   {func(j *jump) { j.Stats, j.Settings.WeaponSpeed = objectives.JumpStats{Distance: 239.5}, 221 }, "god", "this long"},
		"bug check, slow":   {func(j *jump) { j.Stats.MaxSpeed, j.Stats.Prestrafe = 270, 250 }, "god", "for its speed"},
		"scj":               {func(j *jump) { j.Technique = "scj" }, "holy", ""},
		"double scj":        {func(j *jump) { j.Technique, j.Form = "scj", "double" }, "good", ""},
		"bhop in duck":      {func(j *jump) { j.Technique, j.Form, j.Stats.Distance = "bj", "bhop in duck", 215 }, "leet", ""},
		"duck bhop":         {func(j *jump) { j.Technique, j.Form, j.Stats.Distance = "bj", "duck bhop", 131 }, "pro", ""},
		"double drop count": {func(j *jump) { j.Technique, j.Form = "drop-cj", "double" }, "pro", ""},
	} {
		j := jump{
			Technique: objectives.LongJump, Settings: cs16.Defaults(), Msec: 10,
			Stats: objectives.JumpStats{Distance: 255, Prestrafe: 275, MaxSpeed: 340, Strafes: 8},
		}
		c.change(&j)
		if got := j.Tier(); got.Name != c.tier || !strings.HasSuffix(got.Note, c.note) || c.note == "" && got.Note != "" {
			t.Errorf("%s: got %+v, want %s and %q", name, got, c.tier, c.note)
		}
	}
}
