package server

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Server steps the states of one Level under one set of settings. Once it is
// warm, a frame allocates nothing unless more than eight entities are busy.
type Server struct {
	// Events describes the latest frame.
	Events Events

	stage stage
	sim   *cs16.Sim
	view  *world.World
	// turned caches the axes of each actor that turns.
	turned []turn
	// passing is a mover that queries leave out, while it shifts the player.
	passing *actor
	// uses counts the frame's firings.
	uses int
	// nearby are the punctual movers that can reach a player within nearbyArea.
	nearby     []*actor
	nearbyArea physics.Box
	// slack is how far the frame has moved the player, and a little more.
	slack float32

	// q3 is set for such a level.
	q3 *q3Server
}

type turn struct {
	angles physics.Vec3
	axes   entity.Axes
	known  bool
}

// NewServer returns a server for the level. One of Quake 3 has its own settings.
func (l *Level) NewServer(settings cs16.Settings) *Server {
	s := l.newStage()
	if own := l.Q3(); own != nil {
		s.view, s.q3 = l.world, &q3Server{Sim: own.NewSim(own.Settings)}
		return s
	}
	s.view = l.world.Posed(s.poseOfFeature)
	s.sim = cs16.NewSim(settings, s.view)
	return s
}

// newStage returns a server that can step only the world.
func (l *Level) newStage() *Server {
	count := len(l.actors)
	return &Server{
		stage:  stage{Level: l, working: make([]body, count), isWorking: make([]bool, count), filed: map[filing]*archive{}},
		turned: make([]turn, count),
	}
}

// Frame advances a state by one row of a tape: the player's command, and then a
// step of the world that is just as long.
func (s *Server) Frame(st *State, in physics.Input) { s.frame(st, in, float64(cs16.Seconds(in.Msec))) }

// UnevenFrame is Frame on a server that keeps its own time: after the command, the world takes steps of some seconds.
func (s *Server) UnevenFrame(st *State, in physics.Input, steps []float64) {
	s.frame(st, in, steps[0])
	for _, step := range steps[1:] {
		s.load(st)
		s.think(st, st.Origin, step)
	}
}

func (s *Server) frame(st *State, in physics.Input, step float64) {
	if s.q3 != nil {
		s.frameQ3(st, in)
		return
	}
	s.Events = Events{}
	whole := in.Msec
	commands, msec := cs16.Pieces(whole)
	if commands > 1 {
		in.Msec = msec
	}
	switch {
	case s.stage.setup.Live == nil:
		for i := range commands {
			s.sim.Step(&st.Player, in)
			s.noteMove(i == 0)
		}
		s.Events.Move.Teleported = s.stage.setup.Teleports && st.Teleport(s.view.Trigger(st.Hull(), st.Origin))
	case st.Health > 0:
		s.load(st)
		s.recover(st, whole)
		from := st.Origin
		for i := range commands {
			s.command(st, &in, i == 0)
		}
		s.think(st, from, step)
	}
}

// load begins a frame's work on a state.
func (s *Server) load(st *State) {
	s.uses = 0
	s.stage.load(st)
}

func (s *Server) noteMove(first bool) {
	move, latest := &s.Events.Move, &s.sim.Events
	if first {
		*move = *latest
		return
	}
	move.Stuck, move.Undefined = move.Stuck || latest.Stuck, move.Undefined || latest.Undefined
}

// command is one piece of the player's frame, in the game's order (SV_RunCmd).
func (s *Server) command(st *State, in *physics.Input, first bool) {
	if st.standing || st.Forces.Base != (physics.Vec3{}) {
		s.carry(st, in)
	}
	st.pushed = false
	if !st.standing {
		st.fallSpeed = -st.Velocity.Z
	}
	ground, met := s.sim.StepUnder(&st.Forces, &st.Player, in)
	if s.noteMove(first); !s.sim.Events.Stuck {
		st.ground, st.standing = ground, st.OnGround
	}
	s.touchTriggers(st)
	for _, contact := range met {
		s.touchSolid(st, contact)
	}
	if st.block.running || st.standing {
		s.timeBlock(st, in.Msec)
	}
	if st.Water > 0 || st.submergedMsec > 0 {
		s.soak(st, in.Msec)
	}
	if in.Use && !st.UseHeld {
		s.pressUse(st, *in, float32(st.time+float64(cs16.Seconds(in.Msec))))
	}
	st.UseHeld = in.Use
	if st.standing {
		s.land(st)
	}
}

// carry does what comes before the move: a conveyor's pull, the release of a base
// velocity that nothing has renewed, and the speed that a jump takes from a carrier.
func (s *Server) carry(st *State, in *physics.Input) {
	var under *actor
	if st.standing {
		under = s.stage.actorOf(st.ground)
	}
	carries := under != nil && under.kind == conveyor && !under.Flags.Has(entity.ConveyorIdle)
	if carries {
		velocity := under.velocity
		if s.stage.peek(under).off {
			velocity = velocity.Scale(-1)
		}
		st.addPush(velocity)
	}
	base := &st.Forces.Base
	if !st.pushed && *base != (physics.Vec3{}) {
		st.Velocity, *base = st.Velocity.AddScaled(float32(cs16.Seconds(in.Msec)*0.5)+1, *base), physics.Vec3{}
	}
	if under == nil || !in.Jump || st.JumpHeld || st.Water >= cs16.WaistDeep {
		return
	}
	if carries {
		st.Velocity = st.Velocity.Add(*base)
	} else if under.kind == train {
		st.Velocity = st.Velocity.Add(s.stage.peek(under).velocity)
	}
}

// addPush renews the base velocity. Pushes of one frame add up.
func (st *State) addPush(velocity physics.Vec3) {
	if st.pushed {
		velocity = velocity.Add(st.Forces.Base)
	}
	st.Forces.Base, st.pushed = velocity, true
}

// World returns the geometry as it stands in a state. It holds until the server
// is next given a state.
func (s *Server) World(st *State) *world.World {
	s.load(st)
	return s.view
}

// Watched returns where the entity of [Live.Watch] is in a state.
func (s *Server) Watched(st *State) Watched {
	a := s.stage.watched
	if a == nil {
		return Watched{}
	}
	s.stage.load(st)
	b, angles := s.stage.peek(a), a.SpawnAngles()
	if a.turns {
		angles = b.position
	}
	return Watched{
		Origin: a.origin(b), Turn: angles.X + angles.Y + angles.Z,
		Solid: a.solid && !s.poseOf(a).Gone, Pressed: a.kind == button && b.phase == waiting,
	}
}

func (s *Server) poseOfFeature(feature int) world.Pose { return s.poseOf(s.stage.ofFeature[feature]) }

func (s *Server) poseOf(a *actor) world.Pose {
	b := s.stage.peek(a)
	pose := world.Pose{Origin: b.position, Axes: a.axes, Gone: b.phase == removed || b.off && a.kind != conveyor || a == s.passing}
	if !a.turns {
		return pose
	}
	if pose.Origin = a.Origin; b.position != (physics.Vec3{}) {
		cached := &s.turned[a.id]
		if !cached.known || cached.angles != b.position {
			*cached = turn{b.position, entity.AxesOf(b.position), true}
		}
		pose.Axes = &cached.axes
	}
	return pose
}
