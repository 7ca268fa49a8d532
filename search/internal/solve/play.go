package solve

import (
	"cmp"
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// fitness orders candidates.
type fitness struct {
	verdict Verdict
	played  int
	// score is that of a finished candidate's end, and otherwise the best on the way.
	score float64
}

// compare is above 0 if f is better. One that breaks a rule later is nearer to keeping it.
func (f fitness) compare(other fitness) int {
	if f.verdict == Broken && other.verdict == Broken {
		return cmp.Or(cmp.Compare(f.played, other.played), cmp.Compare(f.score, other.score))
	}
	return cmp.Or(cmp.Compare(f.verdict, other.verdict), cmp.Compare(f.score, other.score), cmp.Compare(other.played, f.played))
}

// progress is how far a script has been played.
type progress struct {
	played, landings int
	// hop counts the times that the ground has been left, and stay the frames on it since.
	hop, stay int
	// ducking holds duck until the landing.
	ducking bool
	// floor is the height of the feet at the take-off.
	floor     float32
	bestScore float64
}

type checkpoint struct {
	progress
	runner exact.Runner
}

// checkpointSpacing is in frames.
const checkpointSpacing = 16

// player plays scripts. Each worker has its own.
type player struct {
	*exact.Referee
	task       *Problem
	controller *strafe.Controller
	judge      Judge
	runners    [2]exact.Runner
	frame      Frame
	// tape, while it is not nil, takes the input. recorded counts the frames spent on that.
	tape     []physics.Input
	recorded int64
}

func newPlayer(task *Problem, controller *strafe.Controller) *player {
	return &player{Referee: task.NewReferee(), task: task, controller: controller, judge: task.NewJudge()}
}

// record returns a script's input.
func (p *player) record(s *script) []physics.Input {
	simulated := p.Simulated
	p.tape = []physics.Input{}
	p.play(s, new([]checkpoint))
	tape := p.tape
	p.tape, p.recorded = nil, p.recorded+p.Simulated-simulated
	return tape
}

// play goes on from the last checkpoint, or from the start if there is none, and adds more.
func (p *player) play(s *script, checkpoints *[]checkpoint) fitness {
	if len(*checkpoints) == 0 {
		*checkpoints = append(*checkpoints, checkpoint{progress{floor: p.task.Start.Feet().Z, bestScore: math.Inf(-1)}, p.task.Start})
	}
	last := &(*checkpoints)[len(*checkpoints)-1]
	at, before, after := last.progress, &p.runners[0], &p.runners[1]
	for *before = last.runner; at.played < p.task.Frames; before, after = after, before {
		in := p.steer(s, &at, before)
		in.Msec = uint16(p.Msec)
		if !p.Advance(before, after, in) {
			return fitness{Broken, at.played, at.bestScore}
		}
		at.follow(before, after)
		p.frame = Frame{in, after, &p.Server.Events, at.played, at.landings}
		verdict, score := p.judge(&p.frame)
		if verdict == Broken {
			return fitness{Broken, at.played - 1, at.bestScore}
		}
		if p.tape != nil {
			p.tape = append(p.tape, in)
		}
		if verdict == Finished {
			return fitness{Finished, at.played, score}
		}
		if at.bestScore = max(at.bestScore, score); at.played%checkpointSpacing == 0 {
			*checkpoints = append(*checkpoints, checkpoint{at, *after})
		}
	}
	return fitness{Unfinished, at.played, at.bestScore}
}

func (at *progress) follow(before, after *exact.Runner) {
	switch at.played++; {
	case before.OnGround && after.OnGround:
		at.stay++
	case before.OnGround:
		at.hop, at.floor = at.hop+1, before.Feet().Z
	case after.OnGround:
		at.landings, at.stay, at.ducking = at.landings+1, 0, false
	}
}

// steer returns the input of the next frame.
func (p *player) steer(s *script, at *progress, r *exact.Runner) physics.Input {
	c, wish, next := p.controller, s.wish(at.played), s.hop(at.hop)
	if !r.OnGround {
		p.fly(s, at, r, &wish)
		wish.Left *= s.knots[at.played/s.spacing].swing
		return c.InAir(r, &wish)
	}
	switch wait := next.wait - at.stay; {
	case next.move == "":
		wish.Left = float32(p.task.Frames-at.played) * c.Tau
	case wait > 0:
		if wish.Left = float32(wait) * c.Tau; wait == 1 && next.jumps() && next.brakes {
			wish.Limit = min(wish.Limit, c.TakeOffLimit())
		}
	case next.jumps() || r.InDuck:
		const usualFlight = 0.6
		wish.Left = usualFlight
		in := c.InAir(r, &wish)
		in.Jump = next.jumps() && !r.JumpHeld
		return in
	default:
		wish.Duck = !r.Ducked
	}
	return c.OnGround(r, &wish)
}

// fly prepares the landing: the duck of a stand-up, and braking for the jump after it.
func (p *player) fly(s *script, at *progress, r *exact.Runner, wish *strafe.Wish) {
	c, next := p.controller, s.hop(at.hop)
	standup := at.hop > 0 && s.hop(at.hop-1).move == objectives.Standup
	// Only the floor that is near is looked for. Until then it is taken to be level.
	const lookDown, groundReach = 36, 2
	var hit world.Hit
	above := r.Feet().Z - at.floor
	near := r.Velocity.Z < 0 && p.World.Sweep(r.Hull(), r.Origin, r.Origin.Sub(physics.Vec3{Z: lookDown}), &hit)
	if near {
		above = r.Origin.Z - hit.End.Z
	} else if r.Velocity.Z < 0 {
		above = max(above, lookDown)
	}
	// framesTo counts the frames after this one, up to the one that ends that much lower.
	framesTo := func(depth float32) int {
		vz, gravity := r.Velocity.Z, p.Settings.Gravity
		return int((vz + physics.Sqrt(max(vz*vz+2*gravity*depth, 0))) / gravity / c.Tau)
	}
	standing := framesTo(above - groundReach)
	left := standing
	if standup && !r.Ducked {
		left = framesTo(above - groundReach + cs16.DuckDrop)
		at.ducking = at.ducking || near && standing == 0
	}
	if wish.Duck, wish.Left = at.ducking, float32(left)*c.Tau; !next.jumps() || !next.brakes || next.wait > 3 {
		return
	}
	if standup {
		standing = max(standing-1, 0)
	}
	if r.Ducked {
		standing = 0
	}
	landing := c.LandingLimit(next.wait, r.Stamina-1000*c.Tau*float32(left+1), standup, next.brakeShare)
	wish.Limit = min(wish.Limit, landing+c.AirBrake(false)*float32(standing)+c.AirBrake(true)*float32(left-standing))
}
