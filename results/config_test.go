package results

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/physics/plan"
)

const serverConfig = `// kreedz server
hostname "KZ // sv_gravity 1; sv_friction 1"
SV_AirAccelerate "100" // 100aa
sv_maxrate 25000;sv_gravity	700
// sv_stopspeed 1
sv_wateraccelerate 10
amx_cvar edgefriction 1
exec banned.cfg
`

func TestConfigSetsOnlyMovementVariables(t *testing.T) {
	settings := plan.Defaults(plan.CS16)
	if err := parseConfig(serverConfig, &settings); err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(settings.Changed()); got != "[{sv_gravity 700 800} {sv_airaccelerate 100 10} {edgefriction 1 2}]" {
		t.Error(got)
	}
}

func TestConfigMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"\nsv_airacelerate 100": `line 2: unknown setting "sv_airacelerate": did you mean "sv_airaccelerate"`,
		"sv_edgefriction 1":     `did you mean "edgefriction"`,
		"sv_gravity=700":        "a space, not =",
		"sv_gravity low":        "sv_gravity must be a finite number",
		"sv_gravity":            "sv_gravity has no value",
		"seta g_gravity 400":    "g_gravity is a setting of q3",
	} {
		settings := plan.Defaults(plan.CS16)
		if err := parseConfig(text, &settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func FuzzParseConfig(f *testing.F) {
	f.Add(serverConfig)
	f.Fuzz(func(t *testing.T, text string) {
		settings := plan.Defaults(plan.CS16)
		if parseConfig(text, &settings) == nil && settings.Validate() != nil {
			t.Errorf("accepted %v", settings.Changed())
		}
	})
}
