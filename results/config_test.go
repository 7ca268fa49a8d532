package results

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics/plan"
)

const serverConfig = `// kreedz server
hostname "KZ // sv_gravity 1; sv_friction 1"
SV_AirAccelerate "100" // 100aa
sv_maxrate 25000;sv_gravity	700
// sv_stopspeed 1
sv_wateraccelerate 10
amx_cvar edgefriction 1
`

// loadText returns what a config changes, as "name value" pairs, and its warnings.
func loadText(t *testing.T, game plan.Game, text string) (changes string, warnings []string) {
	t.Helper()
	testkit.InFolder(t, testkit.Files{"a.cfg": text})
	config, settings := testkit.Must(LoadConfig("a.cfg", game))(t), plan.Defaults(game)
	if err := config.Apply(&settings); err != nil {
		t.Fatal(err)
	}
	for _, setting := range settings.Changed() {
		changes += fmt.Sprintf("%s %s ", setting.Name, decimal(setting.Value))
	}
	if config.Msec != 0 {
		changes += fmt.Sprint("msec ", config.Msec)
	}
	for _, warning := range config.Warnings {
		warnings = append(warnings, warning.Text)
	}
	return strings.TrimSpace(changes), warnings
}

func TestAConfigGivesWhatTheServerEndsUpWith(t *testing.T) {
	for _, c := range []struct {
		game          plan.Game
		text, changes string
		warnings      []string
	}{
		{plan.CS16, serverConfig, "sv_gravity 700 sv_airaccelerate 100 edgefriction 1", nil},
		{plan.CS16, "sv_gravity 800 // usual; sv_gravity 600", "sv_gravity 600", []string{`line 1: "sv_gravity 600" is run`}},
		{plan.CS16, " // indented; amx_cvar sv_gravity 600", "sv_gravity 600", []string{"is run"}},
		{plan.CS16, "// a whole line; sv_gravity 600\nsv_airaccelerate 20;// b; sv_gravity 1", "sv_airaccelerate 20", []string{"Valve's engine runs it", "line 2"}},
		{plan.CS16, "sv_gravity 700 // low; gravity is fun; sv_gravity\nsv_airaccelerate 20 // \"; sv_gravity 1\"", "sv_gravity 700 sv_airaccelerate 20", nil},
		{plan.Q3, "g_gravity 700 // usual; g_gravity 600", "g_gravity 700", nil},
		{plan.CS16, "sv_gravity 600\nsv_gravity", "sv_gravity 600", nil},
		{plan.CS16, "sv_gravity low\nsv_gravity 6e2", "sv_gravity 600", nil},
		{plan.CS16, "sv_maxspeed 9999999; sv_maxvelocity 1e99; sv_airaccelerate 999999999", "sv_airaccelerate 1000000 sv_maxvelocity 100000 sv_maxspeed 100000", nil},
		{plan.CS16, "sv_enablebunnyhopping -1; sv_autobunnyhopping 5000", "sv_autobunnyhopping 1000", nil},
		{plan.CS16, "sv_airaccelerate -10", "sv_airaccelerate 0", []string{"sv_airaccelerate -10 is not simulated"}},
		{plan.CS16, "\nsv_airaccelerate 100aa", "sv_airaccelerate 100", []string{`a.cfg: line 2: the game reads sv_airaccelerate "100aa" as 100`}},
		{plan.CS16, "edgefriction 1,5", "edgefriction 1", []string{`"1,5" as 1`}},
		{plan.CS16, "sv_enablebunnyhopping true", "", []string{`"true" as 0`}},
		{plan.CS16, "sv_gravity=700", "", []string{"a space, not ="}},
		{plan.CS16, "edgefriction = 1", "edgefriction 0", []string{"a space, not ="}},
		{plan.CS16, "sv_accelerate 10; sv_friction 4; sv_stopspeed 100", "", []string{"sv_accelerate 10 is ignored: the game resets it to 5", "sv_stopspeed 100 is ignored"}},
		{plan.CS16, "maxspeed 260", "maxspeed 260", []string{"a server has no such variable"}},
		{plan.CS16, "mp_unduck_method 1; mp_jump_height 56; mp_stamina_restore_rate 100", "", []string{"mp_jump_height 56", "mp_unduck_method 1", "mp_stamina_restore_rate 100"}},
		{plan.CS16, "mp_unduck_method 1; mp_jump_height 45.0; mp_unduck_method 0", "", nil},
		{plan.CS16, "seta g_gravity 400", "", []string{"a setting of q3, but the game is cs16"}},
		{plan.Q3, "seta g_gravity 400.9; sv_gravity 1", "g_gravity 400", []string{"a setting of cs16"}},
		{plan.Q3, "set server_promode 1\nset pmove_fixed 1\nset pmove_msec 11", "msec 11", []string{"server_promode 1 turns on CPM"}},
		{plan.Q3, "seta df_ob_KillOBs 1; pmove_msec 16", "df_ob_KillOBs 1 msec 16", nil},
		{plan.Q3, "g_speed 400; g_gravity 400; reset g_Speed", "g_gravity 400", nil},
		{plan.CS16, "Notes on the server.\nIt has the usual settings.", "", []string{"does not read like a server's config"}},
		{plan.CS16, "# Notes on the server.\n# It has the usual settings.\nhostname kz", "", nil},
		{plan.Q3, "pmove_msec 3", "msec 8", []string{"takes pmove_msec 3 as 8"}},
		{plan.Q3, "pmove_msec 11; pmove_fixed 0", "", []string{"pmove_msec 11 is ignored"}},
		{plan.Q3, "pmove_msec 8; pmove_fixed 0", "", nil},
	} {
		changes, warnings := loadText(t, c.game, c.text)
		if changes != c.changes || len(warnings) != len(c.warnings) {
			t.Errorf("%q gives %q, with %q", c.text, changes, warnings)
			continue
		}
		for i, want := range c.warnings {
			if !strings.Contains(warnings[i], want) {
				t.Errorf("%q warns %q, want %q", c.text, warnings[i], want)
			}
		}
	}
}

func TestALikelyMisspellingIsAWarning(t *testing.T) {
	for meant, slips := range map[string][]string{
		"sv_airaccelerate": {"sv_airacelerate", "sv_airacceleration", "sv_air_accelerate", "sv_airaccel", "airaccelerate"},
		"sv_gravity":       {"sv_gravty", "svgravity", "sv-gravity", "sv gravity", "vs_gravity", "mp_gravity", "sv_garvity"},
		"edgefriction":     {"sv_edgefriction", "edgefrictoin", "edge_friction"},
		"mp_jump_height":   {"mp_jumpheight", "sv_jump_height"},
		"g_speed":          {"g_sped", "g_spede"},
	} {
		for _, slip := range slips {
			if changes, warnings := loadText(t, plan.CS16, slip+" 1"); changes != "" || len(warnings) != 1 || !strings.HasSuffix(warnings[0], fmt.Sprintf("did you mean %q?", meant)) {
				t.Errorf("%s gives %q, with %q", slip, changes, warnings)
			}
		}
	}
	for name := range strings.FieldsSeq(`kz_gravity zp_gravity amx_gravity hns_maxspeed kz_airaccelerate sv_maxrate sv_minrate sv_maxunlag
		sv_spectatormaxspeed sv_rollspeed sv_wateramp mp_freezetime mp_footsteps cl_upspeed cl_yawspeed cl_pitchspeed r_speeds
		sv_maxping sv_fps snaps map speed g_gametype g_spskill cg_drawspeed sv_password`) {
		if _, warnings := loadText(t, plan.CS16, name+" 1"); warnings != nil {
			t.Errorf("%s gets %q", name, warnings)
		}
	}
}

func TestManySlipsDoNotHideASetting(t *testing.T) {
	_, warnings := loadText(t, plan.CS16, strings.Repeat("sv_gravty 1\n", 50)+"sv_friction 1")
	if len(warnings) != maxSkipWarnings+2 || !strings.Contains(warnings[maxSkipWarnings], "sv_friction") || !strings.Contains(warnings[maxSkipWarnings+1], "30 more") {
		t.Errorf("got %q", warnings)
	}
}

func TestAConfigFollowsExecAndResetsWhatTheGameDoes(t *testing.T) {
	testkit.InFolder(t, testkit.Files{"a.cfg": "exec b.cfg", "b.cfg": "sv_airaccelerate 100; sv_friction 8"})
	settings := plan.Defaults(plan.CS16)
	if err := testkit.Must(LoadConfig("a.cfg", plan.CS16))(t).Apply(&settings); err != nil || fmt.Sprint(settings.Changed()) != "[{sv_airaccelerate 100 10}]" {
		t.Errorf("got %v and %v", settings.Changed(), err)
	}
}

func FuzzLoadConfig(f *testing.F) {
	f.Add(serverConfig)
	f.Add("set a \"g_speed -1e99; vstr a\" /* x */\nvstr a\nexec a\npmove_msec 1e30")
	f.Fuzz(func(t *testing.T, text string) {
		path := filepath.Join(t.TempDir(), "a.cfg")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, game := range plan.Games() {
			settings := plan.Defaults(game)
			if config, err := LoadConfig(path, game); err == nil && (config.Apply(&settings) != nil || config.Msec > game.MaxMsec()) {
				t.Errorf("gave %+v", config)
			}
		}
	})
}
