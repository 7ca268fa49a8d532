package server

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Mechanism is a feature that may open a way, for whoever plans one. It says what
// the feature is made for; only [Server.Frame] says what it does.
type Mechanism struct {
	Feature *world.Feature
	// Bounds holds it wherever it goes.
	Bounds physics.Box
	// Upright says that it is shaped like a door, and is unlikely to be a floor.
	Upright bool
	// Closed is its pose before the first frame. Open is that once it is out of the
	// way, or nil if it has none.
	Closed world.Pose
	Open   *world.Pose
	// Switches set it off. They are nil if it needs none.
	Switches []Switch
	// Shootable says that a bullet breaks it.
	Shootable bool
	// Carries says that it can take a player along, or throw one.
	Carries bool
	// RunsByItself says that it is under way before a player comes.
	RunsByItself bool
	// Push is the velocity that it adds, of which the upward part is an acceleration.
	Push physics.Vec3
	// Heals says that it gives health, and Overheals more than FullHealth.
	Heals, Overheals bool
}

// Switch is a button, a door or a trigger that sets a mechanism off.
type Switch struct {
	Feature *world.Feature
	// ByUse says that it takes the use key. Otherwise a touch is enough.
	ByUse bool
}

// Mechanisms lists those of the level, in file order. Bhop blocks are left out.
func (l *Level) Mechanisms() (all []Mechanism) {
	if l.Q3() != nil {
		return l.Q3().mechanisms()
	}
	for _, a := range l.actors {
		if a.feature == nil || a.has(world.Block) && a.kind != toggleWall || a.held {
			continue
		}
		if m, useful := l.mechanism(a); useful {
			all = append(all, m)
		}
	}
	return all
}

func (l *Level) mechanism(a *actor) (m Mechanism, useful bool) {
	const thickest, lowest = 64, 48
	size := a.Size()
	m = Mechanism{Feature: a.feature, Bounds: a.feature.Bounds, Upright: min(size.X, size.Y) <= thickest && size.Z >= lowest}
	m.RunsByItself = a.slot >= 0
	m.Closed = l.parts[slices.IndexFunc(l.parts, func(p world.Part) bool { return p.Feature == a.Feature })].Pose
	gone, stands := &world.Pose{Gone: true}, l.resting[a.id].phase == atHome && !l.resting[a.id].off
	switch a.kind {
	case door:
		if a.Name != "" || a.takesUseKey() {
			if m.Switches = l.switchesOf(a); m.Switches == nil {
				return m, false
			}
		}
		m.Open = &world.Pose{Origin: a.Origin, Axes: new(entity.AxesOf(a.out))}
		if way := a.out.Sub(a.home); !a.turns {
			end := moved(m.Bounds, way)
			m.Open, m.Bounds = &world.Pose{Origin: a.out, Axes: a.axes}, m.Bounds.Include(end.Min).Include(end.Max)
			// A ride that a jump or a short fall would replace is none.
			const highestJump, shortFall = 64, 160
			m.Carries = !m.Upright && (way.Z > highestJump || way.Z < -shortFall || way.Horizontal() > highestJump)
		}
		m.Heals, m.Overheals = a.Damage < 0 && !l.Recovers(), a.Damage < 0 && !l.Recovers()
		return m, a.solid
	case breakable, toggleWall:
		m.Open, m.Switches = gone, l.switchesOf(a)
		m.Shootable = a.kind == breakable && a.Material != unbreakable && a.Health < wallHealth && !a.Flags.Has(entity.BreakOnlyByUse)
		return m, stands && (m.Shootable || m.Switches != nil)
	case rotating:
		// A turning brush leaves each place in turn.
		m.Open, m.Carries = gone, true
		return m, l.resting[a.id].phase != atHome
	case train, lift, push, conveyor:
		if a.kind == push {
			m.Push = a.velocity
		}
		if m.Carries = m.Push.Unit().Z > -0.5; stands && a.Name != "" && a.kind == train || l.resting[a.id].phase == parked || a.kind == push && !stands {
			m.Switches = l.switchesOf(a)
			return m, m.Switches != nil
		}
		return m, m.Carries
	default:
		m.Heals = a.kind == hurt && a.Damage < 0 && !l.Recovers()
		return m, m.Heals
	}
}

// switchesOf follows the chains of firing back to what a player can set off.
func (l *Level) switchesOf(target *actor) (switches []Switch) {
	if target.takesUseKey() {
		return []Switch{{target.feature, true}}
	}
	chain := []*actor{target}
	for i := 0; i < len(chain); i++ {
		for _, a := range l.actors {
			if !a.reaches(chain[i]) || slices.Contains(chain, a) {
				continue
			}
			switch byTouch := a.kind == multiple || a.kind == button && a.Flags.Has(entity.ButtonTouchOnly); {
			case a.feature != nil && (byTouch || a.takesUseKey()):
				switches = append(switches, Switch{a.feature, !byTouch})
			default:
				chain = append(chain, a)
			}
		}
	}
	return switches
}

// reaches reports whether the actor uses or removes another.
func (a *actor) reaches(other *actor) bool {
	return slices.Contains(a.targets, other) || slices.Contains(a.victims, other) ||
		slices.ContainsFunc(a.schedule, func(targets []*actor) bool { return slices.Contains(targets, other) })
}

// Opened returns the geometry with some mechanisms in their open poses.
func (l *Level) Opened(open []Mechanism) *world.World {
	if len(open) == 0 {
		return l.world
	}
	parts := slices.Clone(l.parts)
	for i := range parts {
		feature := &l.setup.Map.Features[parts[i].Feature]
		if at := slices.IndexFunc(open, func(m Mechanism) bool { return m.Feature == feature }); at >= 0 {
			parts[i] = world.Part{Feature: parts[i].Feature, Pose: *open[at].Open}
		}
	}
	return world.Live(l.setup.Map, parts, l.setup.Boxes)
}
