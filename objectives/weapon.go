package objectives

import (
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
)

var weaponSpeeds = []struct {
	speed float32
	names []string
}{
	{260, []string{"scout"}},
	{250, []string{
		"knife", "usp", "glock", "deagle", "p228", "elite", "fiveseven", "pistol",
		"mp5", "tmp", "mac10", "ump", "ump45", "grenade", "hegrenade", "flashbang", "smokegrenade", "c4",
	}},
	{245, []string{"p90"}},
	{240, []string{"aug", "famas", "galil", "xm1014"}},
	{235, []string{"sg552"}},
	{230, []string{"m4a1", "m3"}},
	{221, []string{"ak47"}},
	{220, []string{"m249", "scoutzoomed"}},
	{210, []string{"awp", "g3sg1", "sg550"}},
	{200, []string{"sg552zoomed"}},
	{180, []string{"shield"}},
	{150, []string{"awpzoomed", "g3sg1zoomed", "sg550zoomed"}},
}

// WeaponSpeeds lists every running speed that a CS 1.6 weapon allows.
func WeaponSpeeds() []float32 {
	speeds := make([]float32, len(weaponSpeeds))
	for i, class := range weaponSpeeds {
		speeds[i] = class.speed
	}
	return speeds
}

// WeaponSpeed returns the running speed that a CS 1.6 weapon allows. Letter
// case and hyphens do not matter: "AK-47" and "awp-zoomed" are known.
func WeaponSpeed(name string) (float32, error) {
	plain := strings.NewReplacer("weapon_", "", "-", "", "_", "", " ", "").Replace(strings.ToLower(name))
	var known []string
	for _, class := range weaponSpeeds {
		if slices.Contains(class.names, plain) {
			return class.speed, nil
		}
		known = append(known, class.names...)
	}
	return 0, fault.Unknown("weapon", name, known)
}
