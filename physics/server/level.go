package server

import (
	"cmp"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Level is a world made ready to run. It is safe for concurrent use.
type Level struct {
	setup Setup
	world *world.World
	// ruleset and harmless follow from the setup.
	ruleset  Ruleset
	harmless bool
	// parts are the features of that world.
	parts []world.Part

	actors []*actor
	// ofFeature has the actor of each feature of the map, or nil.
	ofFeature []*actor
	// usable take the use key, and punctual are the actors of the timetable.
	usable, lifts, punctual []*actor
	watched                 *actor
	// resting holds each actor's body before the first frame.
	resting []body
	// start lacks only the player.
	start State
}

// NewLevel runs a map up to the moment at which a player joins it.
func NewLevel(setup Setup) (*Level, error) {
	l := &Level{setup: setup, start: State{Forces: cs16.NoForces(), Health: FullHealth}}
	switch {
	case setup.Q3 != nil:
		return newQ3Level(setup), nil
	case setup.Live == nil && setup.Map == nil:
		l.world = world.New(setup.Boxes)
		return l, nil
	case setup.Live == nil:
		l.world = world.Indexed(setup.Map, setup.Boxes)
		return l, nil
	}
	if err := setup.Live.Validate(setup.Map); err != nil {
		return nil, err
	}
	live := setup.Live.On(setup.Map)
	l.ruleset, l.harmless = live.Server, live.Harmless(setup.Map)
	// Where no timer can be started, all is taken for a part of a run.
	l.start.Health, l.start.timerRuns = cmp.Or(live.Health, FullHealth), live.TimerRuns || setup.Map.Timers(world.TimerStart) == nil
	if setup.Map != nil {
		cast := newCasting(setup.Map, live)
		l.actors = cast.choose(setup.Live.Watch)
		cast.wire(l.actors)
		l.index()
		l.parts = l.warmUp(cast)
	}
	l.world = world.Live(setup.Map, l.parts, setup.Boxes)
	return l, nil
}

func (l *Level) index() {
	l.ofFeature = make([]*actor, len(l.setup.Map.Features))
	for _, a := range l.actors {
		if a.feature != nil {
			l.ofFeature[a.Feature] = a
		}
		if a.takesUseKey() || a.timing == timedByUse {
			l.usable = append(l.usable, a)
		}
		if a.kind == lift {
			l.lifts = append(l.lifts, a)
		}
		if l.watched == nil && a.IsBrush && a.Model == l.setup.Live.Watch {
			l.watched = a
		}
	}
}

// warmUp runs the steps that come before a tape's first row: those of any server
// that loads a map, during which its clock stands still, and four seconds more.
// It returns the parts of the world as they then stand.
func (l *Level) warmUp(cast *casting) (parts []world.Part) {
	const loadingSteps, loadingStep, idleFrames, idleMsec = 16, 0.8, 400, 10
	for _, a := range l.actors {
		l.resting = append(l.resting, a.spawn())
	}
	s, st := l.newStage(), &l.start
	s.stage.unpack()
	for _, a := range l.actors {
		s.stage.edit(a)
	}
	st.time = 1
	for step := range loadingSteps + idleFrames {
		s.uses = 0
		if step < loadingSteps {
			s.stepWorld(nil, st.time, loadingStep)
			continue
		}
		s.stepWorld(nil, st.time, float64(cs16.Seconds(idleMsec)))
		st.time += float64(cs16.Seconds(idleMsec))
	}
	copy(l.resting, s.stage.working)
	var punctual []body
	for _, a := range l.actors {
		if b := &l.resting[a.id]; b.isAwake(a, st.now()) && cast.runsAlone(a) {
			a.slot, l.punctual, punctual = len(punctual), append(l.punctual, a), append(punctual, *b)
		}
		if a.feature != nil {
			parts = append(parts, a.part(s.poseOf(a), cast.changes(a)))
		}
	}
	if punctual != nil {
		s.stage.timetable = &timetable{bodies: punctual}
	}
	s.stage.save(st)
	return parts
}

// overshoot is the share of its trip by which a mover may pass the end, once its
// clock has grown so large that adding a frame to it rounds.
const overshoot = 0.05

func (a *actor) part(pose world.Pose, changes bool) world.Part {
	part := world.Part{Feature: a.Feature, Pose: pose}
	if pose.Axes != nil {
		part.Pose.Axes = new(*pose.Axes)
	}
	switch {
	case changes && a.turns:
		part.Range, part.Sweep = &physics.Box{Min: a.Origin, Max: a.Origin}, new(moved(a.reach, a.Origin))
	case changes:
		part.Range = new(a.travel.Widen(a.travel.Max.Sub(a.travel.Min).Scale(overshoot)))
	}
	return part
}

// World returns the geometry, with everything where it is before the first frame.
func (l *Level) World() *world.World { return l.world }

// Start returns the state before the first frame, with a player in it.
func (l *Level) Start(player cs16.Player) State {
	st := l.start
	st.Player = player
	return st
}

// actorOf returns the actor of a solid, or nil.
func (l *Level) actorOf(solid world.SolidID) *actor {
	if solid < 0 {
		return nil
	}
	return l.ofFeature[solid]
}
