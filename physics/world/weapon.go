package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/entity"
)

// Weapon is one that lies in a map. A player who touches it picks it up and draws it.
type Weapon struct {
	Name string `json:"name"`
	// Bounds is the box that the player's hull must meet, once it has dropped to the floor.
	Bounds physics.Box `json:"bounds"`
	// ChangesSpeed says that it allows another maxspeed than a knife or a pistol.
	ChangesSpeed bool `json:"changes_speed"`
}

// String names the weapon and its place.
func (w *Weapon) String() string {
	at := w.Bounds.Centre()
	return fmt.Sprintf("the %s at %.0f %.0f %.0f", w.Name, at.X, at.Y, at.Z)
}

// armoury lists what an armoury_entity gives, by its item. Armour has no name.
var armoury = []string{
	"mp5navy", "tmp", "p90", "mac10", "ak47", "sg552", "m4a1", "aug", "scout", "g3sg1", "awp", "m3", "xm1014", "m249",
	"flashbang", "hegrenade", "", "", "smokegrenade",
	"shield", "famas", "sg550", "galil", "ump45", "glock18", "usp", "elite", "fiveseven", "p228", "deagle",
}

// lightWeapons allow a knife's speed.
var lightWeapons = []string{
	"mp5navy", "tmp", "mac10", "ump45", "flashbang", "hegrenade", "smokegrenade",
	"glock18", "usp", "elite", "fiveseven", "p228", "deagle", "knife", "c4",
}

// weaponName returns "" for an entity that gives no weapon.
func weaponName(e *entity.Entity) string {
	if name, isWeapon := strings.CutPrefix(e.Class, "weapon_"); isWeapon {
		return name
	}
	if e.Class == "armoury_entity" && e.Item >= 0 && e.Item < len(armoury) {
		return armoury[e.Item]
	}
	return ""
}

// dropWeapons finds the map's weapons, and where they come to rest.
func (m *Map) dropWeapons() {
	// The engine widens both this box and the player's by 1.
	reach := physics.Box{Min: physics.Vec3{X: -18, Y: -18, Z: -2}, Max: physics.Vec3{X: 18, Y: 18, Z: 18}}
	var still *World
	list := entity.Of(m)
	for i := range list.All {
		e := &list.All[i]
		name := weaponName(e)
		if name == "" || e.Flags.Has(entity.NotInMultiplayer) {
			continue
		}
		if still == nil {
			still = Indexed(m, nil)
		}
		at := still.restingPlace(e.Origin)
		m.Weapons = append(m.Weapons, Weapon{name, physics.Box{Min: reach.Min.Add(at), Max: reach.Max.Add(at)}, !slices.Contains(lightWeapons, name)})
	}
}

// restingPlace lets a weapon fall. It is as wide as a player, and stays where it is stuck.
func (w *World) restingPlace(origin physics.Vec3) physics.Vec3 {
	up := physics.Vec3{Z: Ducked.HalfSize().Z}
	from, to := origin.Add(up), origin
	to.Z = min(w.bounds.Min.Z, origin.Z)
	var hit Hit
	if !w.Sweep(Ducked, from, to, &hit) || hit.StartSolid {
		return origin
	}
	return hit.End.Sub(up)
}
