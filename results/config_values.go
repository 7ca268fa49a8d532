package results

import (
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/results/internal/console"
)

// number returns the value of a command, and warns if it is not what was written.
func (r *configReader) number(c console.Command, setting string) float32 {
	value, whole := consoleNumber(c.Args[0])
	switch {
	case strings.HasPrefix(c.Args[0], "="):
		r.warn(c.Place, setting, "the game reads %s as 0: %s", c.Name, noEquals)
	case !whole:
		r.warn(c.Place, setting, "the game reads %s %s as %s", c.Name, fault.Quote(c.Args[0]), decimal(value))
	}
	return value
}

func (r *configReader) settleSettings() {
	for _, setting := range r.defaults.All() {
		c, given := r.last[strings.ToLower(setting.Name)]
		if !given {
			continue
		}
		name, asked := setting.Name, r.number(c, setting.Name)
		setting.Value = r.defaults.Nearest(name, asked)
		switch {
		case plan.Locked(name):
			if setting.Value = setting.Default; asked != setting.Default {
				r.warn(c.Place, name, "%s %s is ignored: the game resets it to %s every second. For a server that is changed to allow it, use --set",
					name, decimal(asked), decimal(setting.Default))
			}
		case slices.Contains(ownSettings, name):
			r.warn(c.Place, name, "%s %s is used, but it is a setting of hopsolve: a server has no such variable", name, decimal(setting.Value))
		case !actAlike(name, asked, setting.Value):
			r.warn(c.Place, name, "%s %s is not simulated: the nearest value that is, %s, is used", name, decimal(asked), decimal(setting.Value))
		}
		r.Settings = append(r.Settings, setting)
	}
}

// The frame lengths that Quake 3 holds pmove_msec to.
const leastPmoveMsec, mostPmoveMsec = 8, 33

func (r *configReader) settleFrameLength() {
	const setting = "msec"
	free := false
	if c, given := r.last[pmoveFixed]; given {
		free = int(r.number(c, setting)) == 0
	}
	if c, given := r.last[pmoveMsec]; given {
		asked := r.number(c, setting)
		msec := int(min(max(asked, leastPmoveMsec), mostPmoveMsec))
		switch {
		case free && msec != plan.Q3.DefaultMsec():
			r.warn(c.Place, setting, "%s %s is ignored: with %s 0 each player's frame rate decides, so give it with --msec", c.Name, decimal(asked), pmoveFixed)
		case free:
		case float32(msec) != asked:
			r.warn(c.Place, setting, "the game takes %s %s as %d: it allows whole numbers from %d to %d", c.Name, decimal(asked), msec, leastPmoveMsec, mostPmoveMsec)
			fallthrough
		default:
			r.Msec = msec
		}
	}
}

func (r *configReader) warnOfUnsimulated() {
	for _, v := range unsimulatedVariables {
		c, given := r.last[v.name]
		if !given {
			continue
		}
		if value, _ := consoleNumber(c.Args[0]); value != v.simulated {
			r.warn(c.Place, "", "%s %s %s, which is not simulated: the answer is for %s %s", v.name, decimal(value), v.effect, v.name, decimal(v.simulated))
		}
	}
}

// promode chooses DeFRaG's physics.
const promode = "df_promode"

func (r *configReader) settleRules() {
	if c, given := r.last[promode]; given && int(r.number(c, "rules")) != 0 {
		r.Rules = q3.DefragCPM
	} else if given {
		r.Rules = q3.DefragVQ3
	}
}
