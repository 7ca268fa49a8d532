package results

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hopsolve/hopsolve/physics/plan"
)

// The variables with which a Quake 3 server gives every player one frame length.
const pmoveFixed, pmoveMsec = "pmove_fixed", "pmove_msec"

// ownSettings are no console variables.
var ownSettings = []string{weaponSetting, "overclip", "snap"}

// unsimulatedVariable changes movement unless it has the simulated value.
type unsimulatedVariable struct {
	game      plan.Game
	name      string
	simulated float32
	effect    string
}

var unsimulatedVariables = []unsimulatedVariable{
	// ReGameDLL.
	{plan.CS16, "mp_jump_height", 45, "changes the height of a jump"},
	{plan.CS16, "mp_unduck_method", 0, "takes away the double duck"},
	{plan.CS16, "mp_stamina_restore_rate", 0, "changes the slowdown after a jump"},
	{plan.CS16, "mp_falldamage", 1, "changes the damage of a fall"},
	// The engine, and the client of a listen server.
	{plan.CS16, "sv_wateraccelerate", 10, "is a rule for movement in water"},
	{plan.CS16, "sv_waterfriction", 1, "is a rule for movement in water"},
	{plan.CS16, "sv_rollangle", 0, "tilts the view that movement follows"},
	{plan.CS16, "cl_forwardspeed", 400, "changes what a key sends"},
	{plan.CS16, "cl_backspeed", 400, "changes what a key sends"},
	{plan.CS16, "cl_sidespeed", 400, "changes what a key sends"},
	// Common AMX Mod X plugins.
	{plan.CS16, "bh_enabled", 0, "has a plugin change bunny hops"},
	{plan.CS16, "bh_autojump", 0, "has a plugin jump for the player"},
	{plan.CS16, "bh_noslowdown", 0, "has a plugin remove the slowdown after a jump"},
	{plan.CS16, "amx_maxjumps", 0, "has a plugin allow jumps in the air"},
	{plan.CS16, "sv_parachute", 0, "has a plugin slow falls"},
	// OSP, OpenArena and the game itself.
	{plan.Q3, "server_promode", 0, "turns on CPM physics"},
	{plan.Q3, "pmove_float", 0, "turns off snapping, much as --set snap=0 does"},
	{plan.Q3, "g_gravitymodifier", 1, "scales gravity"},
	{plan.Q3, "g_synchronousclients", 0, "moves players once a server frame"},
}

// consoleVariable is a name that bears on movement in one game.
type consoleVariable struct {
	game plan.Game
	name string
}

var consoleVariables = sync.OnceValue(func() (all []consoleVariable) {
	for _, game := range plan.Games() {
		for _, name := range plan.Defaults(game).Names() {
			all = append(all, consoleVariable{game, strings.ToLower(name)})
		}
	}
	for _, v := range unsimulatedVariables {
		all = append(all, consoleVariable{v.game, v.name})
	}
	return append(all, consoleVariable{plan.Q3, pmoveFixed}, consoleVariable{plan.Q3, pmoveMsec}, consoleVariable{plan.Q3, promode})
})

func gameOfVariable(name string) (game plan.Game, known bool) {
	for _, v := range consoleVariables() {
		if v.name == name {
			return v.game, true
		}
	}
	return "", false
}

var (
	// ceilings are never reached at their largest value. Servers write "no limit" as 9999999.
	ceilings = []string{"sv_maxspeed", "sv_maxvelocity", "sv_airaccelerate"}
	// switches are on above 0.
	switches = []string{"sv_enablebunnyhopping", "sv_autobunnyhopping"}
	// truncated lose their fraction in the game too.
	truncated = []string{"g_gravity", "g_speed"}
)

// actAlike reports that a server with the asked value of a setting moves as one
// with the nearest value that is simulated.
func actAlike(name string, asked, nearest float32) bool {
	return asked == nearest || slices.Contains(switches, name) ||
		slices.Contains(ceilings, name) && asked > nearest ||
		slices.Contains(truncated, name) && math.Trunc(float64(asked)) == float64(nearest)
}

var leadingNumber = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)

// consoleNumber reads a value as the games do: as far as it is a number, and
// otherwise as 0. It reports whether that took in the whole text.
func consoleNumber(text string) (value float32, whole bool) {
	digits := leadingNumber.FindString(text)
	number, _ := strconv.ParseFloat(digits, 64)
	return float32(min(max(number, -math.MaxFloat32), math.MaxFloat32)), digits == text && text != ""
}
