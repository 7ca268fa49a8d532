package server

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Ruleset names the rules of a kind of real server.
type Ruleset string

// The rulesets.
const (
	// Kreedz is a public kreedz server. Its plugins hold bhop blocks still, remove breakables
	// and healing doors, and take over the player's health.
	Kreedz Ruleset = "kreedz"
	// Record is a player's own listen server, on which record demos are made and scripts play.
	// It is the game alone, and nothing may be broken or pressed before the start.
	Record Ruleset = "record"
)

// Rulesets lists every Ruleset.
func Rulesets() []Ruleset { return []Ruleset{Kreedz, Record} }

// Blocks returns what such a server does with bhop blocks.
func (r Ruleset) Blocks() Blocks {
	if r == Kreedz {
		return StillBlocks
	}
	return SinkingBlocks
}

const (
	// wallHealth is the least of a breakable that is not meant to break.
	wallHealth = 9999
	// healerDamage is what a trigger's must be below for kreedz plugins to call it a healer.
	healerDamage = -100
)

// On returns the options with all filled in that their ruleset means on a map, which may be nil,
// as far as the game alone can follow it: the blocks, what is gone, and where nothing hurts the most health.
func (l Live) On(m *world.Map) *Live {
	if l.Server != "" {
		l.Blocks = cmp.Or(l.Blocks, l.Server.Blocks())
	}
	l.Gone = slices.Clone(l.Gone)
	for _, e := range l.removed(m) {
		if e.IsBrush && !slices.Contains(l.Gone, e.Model) {
			l.Gone = append(l.Gone, e.Model)
		}
	}
	if l.Harmless(m) {
		l.Health = maxHealth
	}
	return &l
}

// Harmless reports whether nothing hurts, as on a kreedz server if the map has a healer.
func (l *Live) Harmless(m *world.Map) bool {
	return slices.ContainsFunc(l.plugged(m), func(e entity.Entity) bool {
		return isHealingDoor(&e) || e.Class == "trigger_hurt" && e.Damage < healerDamage && !e.Flags.Has(entity.NotInMultiplayer)
	})
}

// plugged returns the entities that the server's plugins look through.
func (l *Live) plugged(m *world.Map) []entity.Entity {
	if l.Server != Kreedz || m == nil {
		return nil
	}
	return entity.Of(m).All
}

func isHealingDoor(e *entity.Entity) bool {
	return e.Class == "func_door" && e.Damage < 0 && !e.Flags.Has(entity.NotInMultiplayer)
}

// removed returns what the plugins remove once the map has loaded.
func (l *Live) removed(m *world.Map) (removed []*entity.Entity) {
	all := l.plugged(m)
	callers := map[string][]*entity.Entity{}
	for i := range all {
		e := &all[i]
		if e.Class == "func_breakable" && e.Health < wallHealth {
			removed = append(removed, e)
		} else if e.Target != "" {
			callers[e.Target] = append(callers[e.Target], e)
		}
	}
	for i := range all {
		door := &all[i]
		if !isHealingDoor(door) {
			continue
		}
		removed = append(removed, door)
		if left := callers[door.Name]; len(left) > 0 {
			removed, callers[door.Name] = append(removed, left[0]), left[1:]
		}
	}
	return removed
}

// Ruleset returns the level's, or "" for the game alone.
func (l *Level) Ruleset() Ruleset { return l.ruleset }

// Harmless reports whether nothing in the level hurts.
func (l *Level) Harmless() bool { return l.harmless }

// Recovers reports whether lost health comes back by itself.
func (l *Level) Recovers() bool { return l.ruleset == Kreedz }

// RestoredHealth is what it comes back to, and what the start of the timer gives.
func (l *Level) RestoredHealth() float32 { return max(l.start.Health, FullHealth) }
