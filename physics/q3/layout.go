package q3

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

// deadly is the damage from which a trigger is taken for a pit.
const deadly = 25

// describe fills in the layout.
func (l *Level) describe() {
	var owners []*actor
	for _, a := range l.actors {
		switch f, matters := a.describe(); {
		case matters:
			l.Layout.Features, owners = append(l.Layout.Features, f), append(owners, a)
		case a.Class == "info_player_deathmatch" || a.Class == "info_player_start":
			l.addSpawn(a)
		case strings.HasPrefix(a.Class, "weapon_"):
			l.Layout.Weapons = append(l.Layout.Weapons, world.Weapon{Name: a.Class, Bounds: grown(physics.Box{Min: a.Origin, Max: a.Origin}, HalfWidth)})
		}
	}
	var scorers []*world.Feature
	for i, a := range owners {
		if a.feature = &l.Layout.Features[i]; a.feature.Unsimulated != "" {
			l.Shunned = append(l.Shunned, a.feature)
		}
		if a.leadsTo(score) {
			scorers = append(scorers, a.feature)
		}
	}
	l.Scorers = map[*world.Feature][]*world.Feature{}
	for _, a := range owners {
		if a.leadsTo(stopTimer) && a.leadsTo(scoreFilter) {
			l.Scorers[a.feature] = scorers
		}
	}
}

func (a *actor) leadsTo(wanted class) bool {
	return slices.ContainsFunc(a.effects(), func(e *actor) bool { return e.class == wanted })
}

// addSpawn puts first one that the game prefers.
func (l *Level) addSpawn(a *actor) {
	const initial, lift = 1, 9
	for _, target := range a.targets {
		for _, e := range target.effects() {
			// A plan starts with nothing to take away.
			if e.class != reset && e.class != strip {
				l.SpawnActs = cmp.Or(l.SpawnActs, e.describeIn(new(world.Feature)))
			}
		}
	}
	at := len(l.Layout.Spawns)
	if a.Flags&initial != 0 {
		at = 0
	}
	l.Layout.Spawns = slices.Insert(l.Layout.Spawns, at, raised(a.Origin, lift))
}

// describe returns the actor's feature, if it has a model that matters to movement.
func (a *actor) describe() (f world.Feature, matters bool) {
	f = world.Feature{Role: world.Trigger, Class: a.Class, Model: a.Model, Name: a.Name, Bounds: grown(moved(a.Bounds, a.Origin), -1)}
	switch {
	case a.class == wall && a.IsBrush && len(a.solid.blockers) > 0:
		if f.Role = world.Wall; a.Origin != (physics.Vec3{}) {
			f.Acts = "has an origin, so it blocks only near where it would be without"
		}
		return f, true
	case !a.IsBrush || !a.isTouched():
		return f, false
	case a.class == mover:
		f.Role, f.Bounds, f.Unsimulated = world.Absent, a.solid.box, "moves, and can be anywhere in these bounds"
		return f, true
	}
	var acts []string
	effects := a.effects()
	for _, e := range effects {
		if act := e.describeIn(&f); act != "" && !slices.Contains(acts, act) {
			acts = append(acts, act)
		}
		f.Unsimulated = cmp.Or(f.Unsimulated, e.doubt)
	}
	if f.Acts = strings.Join(acts, ", "); a.leadsTo(scoreFilter) {
		// What it does depends on the score, so it is neither a sure way nor a sure end.
		f.Role, f.Destination, f.Throw = world.Trigger, nil, nil
	}
	return f, true
}

// describeIn adds an effect to the feature that leads to it, and returns its words.
func (a *actor) describeIn(f *world.Feature) string {
	switch a.class {
	case pad, push:
		f.Throw = &a.throw
		return fmt.Sprintf("throws at %.0f %.0f %.0f", a.throw.X+0, a.throw.Y+0, a.throw.Z+0)
	case teleporter, teleport:
		f.Role, f.Destination, f.Throw = world.Teleport, new(raised(a.exit, -feetDepth)), &a.throw
		return "teleports"
	case hurt:
		if a.count >= deadly {
			f.Role = world.Hazard
		}
		return fmt.Sprintf("does %d damage", a.count)
	case kill:
		f.Role = world.Hazard
		return "kills"
	case startTimer:
		f.Timer = world.TimerStart
		return "starts the timer"
	case stopTimer:
		f.Timer = world.TimerStop
		return "stops the timer"
	case scoreFilter:
		return fmt.Sprintf("asks for a score of %d", a.count)
	case velocityPad, speedChange:
		return ChangesVelocity
	default:
		return map[class]string{
			checkpoint: "is a checkpoint", score: "adds to the score", haste: "gives haste", suit: "gives a battle suit",
			reset: "resets the player", strip: "removes powerups",
		}[a.class]
	}
}

// ChangesVelocity is among the Acts of a feature whose push depends on how the player comes.
const ChangesVelocity = "changes the velocity"
