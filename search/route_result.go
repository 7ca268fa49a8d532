package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/gaze"
	"github.com/hopsolve/hopsolve/search/internal/route"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
)

// RouteResult is a route, or the try that came nearest to the goal.
type RouteResult struct {
	Work
	// Stages has the work of each part of the search. Their names change from release to release.
	Stages []StageWork `json:"stages,omitempty"`
	// RouteLuck is set if the FOGs were left to chance. All else describes one run of it.
	*RouteLuck
	// Rating is set by [Rate].
	Rating  *Rating     `json:"rating,omitempty"`
	Trace   *plan.Trace `json:"-"`
	Reached bool        `json:"reached"`
	Frames  int         `json:"frames"`
	Seconds float64     `json:"seconds"`
	// TimerFrames counts from the frame that starts the timer to the one that stops it.
	// It is 0 unless the route goes from the one to the other.
	TimerFrames int `json:"timer_frames,omitempty"`
	// TimerMsec is what the timer of DeFRaG then shows.
	TimerMsec int `json:"timer_ms,omitempty"`
	// Presses lists the buttons and doors that the route uses.
	Presses []Encounter `json:"presses,omitempty"`
	// ThroughWalls lists those of the presses whose button is out of sight.
	ThroughWalls []Encounter `json:"through_walls,omitempty"`
	// BeforeStart lists what a route on a record server presses or breaks before it starts the timer.
	BeforeStart []Encounter `json:"before_start,omitempty"`
	// Timers lists the buttons and zones by which it starts and stops the timer, and OtherTimers the map's others.
	Timers      []Encounter      `json:"timers,omitempty"`
	OtherTimers []*world.Feature `json:"other_timers,omitempty"`
	// OtherCourses lists the pairs of those that seem to be a course of their own.
	OtherCourses []TimerCourse `json:"other_courses,omitempty"`
	// Gone lists what the server removes, and glass that is taken as shot before the route begins.
	// Crossed holds those of them whose place the route passes through.
	Gone    []*world.Feature `json:"gone,omitempty"`
	Crossed []Encounter      `json:"crossed,omitempty"`
	// Harmless says that nothing hurts on this server, because the map has a healer.
	Harmless bool `json:"harmless,omitempty"`
	// OtherServer may be set if no route is found.
	OtherServer *OtherServer `json:"other_server,omitempty"`
	// Failures lists where the trace breaks a rule, which only frames that the search was given can do.
	Failures []plan.Failure `json:"failures,omitempty"`
	// Blocker is the step that a best try could not make.
	Blocker *Blocker `json:"blocker,omitempty"`
	// Start and End are the player's origin.
	Start physics.Vec3     `json:"start"`
	End   physics.Vec3     `json:"end"`
	Goal  objectives.Place `json:"goal"`
	// Remaining is the straight distance from End to the goal.
	Remaining float64 `json:"remaining"`
	// ViaPassed counts the places of Via that were passed.
	ViaPassed int                    `json:"via_passed"`
	Jumps     []objectives.RouteJump `json:"jumps"`
	// Sections divide the frames on the timer, or all if it never starts.
	Sections []objectives.Section `json:"sections"`
	// Hardest is the index of the jump in them that needs most of a player, or −1.
	Hardest int `json:"hardest"`
	// Skips lists where a route passes blocks or stages by.
	Skips []Skip `json:"skips,omitempty"`
	// Unsimulated lists what the route touches that acts otherwise in the game.
	Unsimulated []Encounter `json:"unsimulated"`
	// Movers lists the moving things that the route meets, or passes within a frame
	// of. Its timing there depends on the server's frames.
	Movers []Encounter `json:"movers"`
	// UnevenSuccess is set if there are any: the share of UnevenRuns replays on a server with uneven frames that arrive.
	UnevenSuccess *float64 `json:"uneven_success,omitempty"`
	// NeedsPhase is a train or the like, if the route fails when it begins at another moment of that one's round.
	NeedsPhase *world.Feature `json:"needs_phase,omitempty"`
	// LowestHealth is the least that the player has on the way, and Injuries says
	// where it goes. It is 0 only in a saved result that was planned without health.
	LowestHealth float32  `json:"lowest_health,omitempty"`
	Injuries     []Injury `json:"injuries"`
	// MostTurn is the most degrees that the view turns in one of the route's own frames, which is MostTurnFrame, counted from 1.
	MostTurn      float64 `json:"most_turn,omitempty"`
	MostTurnFrame int     `json:"most_turn_frame,omitempty"`
	// NeedsStillBlocks says that the route fails on a server whose bhop blocks sink.
	NeedsStillBlocks bool `json:"needs_still_blocks"`
}

// UnevenRuns counts the replays that test a route near movers.
const UnevenRuns = 20

// StageWork counts what one part of a search did: the moves that it thought of and those that it
// played, the stops that it went on from, and the frames by which it shortened the route.
type StageWork struct {
	Name            string `json:"name"`
	Generated       int64  `json:"generated"`
	Evaluated       int64  `json:"evaluated"`
	Expanded        int64  `json:"expanded"`
	FramesSimulated int64  `json:"frames_simulated"`
	FramesSaved     int64  `json:"frames_saved"`
}

func stageWork(found route.Result) (all []StageWork) {
	for _, s := range found.Stages {
		all = append(all, StageWork{string(s.Name), s.Generated, s.Evaluated, s.Expanded, s.Simulated, s.Saved})
	}
	return all
}

// Injury is a frame in which the player loses health.
type Injury struct {
	Frame  int     `json:"frame"`
	Damage float32 `json:"damage"`
	// By is what did it, or nil for a fall.
	By *world.Feature `json:"by,omitempty"`
}

// Encounter is the first frame in which a route touches a feature.
type Encounter struct {
	Frame   int            `json:"frame"`
	Feature *world.Feature `json:"feature"`
}

// describe reads every figure from the replay.
func (o RouteOptions) describe(trace *plan.Trace) *RouteResult {
	end, via, checkpoints := trace.End(), o.Course.Via, o.Course.checkpoints()
	goal := checkpoints[len(checkpoints)-1]
	r := &RouteResult{
		Trace: trace, Frames: len(trace.States), Seconds: seconds(trace.Inputs),
		Start: trace.Start.Origin, End: end.Origin, Goal: goal.Place, Presses: presses(trace), Jumps: objectives.Card(trace), Unsimulated: []Encounter{},
	}
	own := min(max(o.leadIn()-1, 0), r.Frames)
	turn, frame := gaze.WidestTurn(trace.Inputs[own:])
	r.MostTurn, r.MostTurnFrame = math.Round(100*turn)/100, own+frame+1
	started := o.timerStart(trace)
	for _, state := range trace.States[min(max(started, o.leadIn()), len(trace.States)):] {
		for r.ViaPassed < len(via) && via[r.ViaPassed].Contains(state.Origin) {
			r.ViaPassed++
		}
	}
	r.describeTimer(o.Course.level(), started)
	r.Reached = goal.Holds(&end.Player) && (r.Frames > o.leadIn() || r.Frames == 0)
	if o.isQ3() && goal.Visit == rules.Land && end.Events.Teleported {
		r.Reached = false
	}
	if goal.Timer() == world.TimerStop {
		stop := r.stoppedBy()
		r.Reached = stop != nil && r.Frames > o.leadIn() && (started >= 0 || !o.Course.timed())
		if r.Reached && stop != goal.Button && stop != goal.Zone {
			r.Goal = rules.Touching(trace.Body(), stop)
		}
	}
	r.Failures = trace.Failures()
	dies := slices.ContainsFunc(r.Failures, func(f plan.Failure) bool { return f.Cause == plan.Dies })
	r.Reached = r.Reached && r.ViaPassed == len(via) && !dies
	if r.Reached && started >= 0 {
		r.TimerFrames = o.framesThatCount(trace)
		r.TimerMsec = int(trace.LiveStates[r.Frames-1].Timer.Msec)
	}
	r.Remaining, r.Hardest = float64(r.Goal.Distance(end.Origin)), -1
	r.Sections = objectives.Sections(trace, r.Jumps, plan.TimedRun{Start: started, Stop: r.Frames - 1})
	if ranked := objectives.HardestFirst(r.Jumps, started+1); ranked != nil {
		r.Hardest = ranked[0]
	}
	// A Quake 3 route that touches what is not simulated has failed.
	if level := o.Course.level(); level != nil && !o.isQ3() {
		for i := range level.Features {
			f := &level.Features[i]
			if slices.Contains(trace.Live.Gone, f.Model) {
				r.addGone(f)
				continue
			}
			touches := func(s plan.State) bool {
				return f.Unsimulated != "" && f.Role != world.Liquid && f.Touches(s.Hull(), s.Origin)
			}
			if frame := slices.IndexFunc(trace.States, touches); frame >= 0 {
				r.Unsimulated = append(r.Unsimulated, Encounter{frame, f})
			}
		}
	}
	slices.SortStableFunc(r.Unsimulated, func(a, b Encounter) int { return a.Frame - b.Frame })
	if r.Reached {
		r.Skips = o.Course.skips(trace, r.Jumps, started+1)
	}
	r.Harmless = trace.Live.Harmless(o.Course.level())
	r.describeLive(cmp.Or(trace.Live.Health, server.FullHealth))
	return r
}

func (r *RouteResult) addGone(f *world.Feature) {
	r.Gone = append(r.Gone, f)
	if frame := slices.IndexFunc(r.Trace.States, func(s plan.State) bool { return f.Touches(s.Hull(), s.Origin) }); frame >= 0 {
		r.Crossed = append(r.Crossed, Encounter{frame, f})
	}
}

// describeTimer is given the frame that starts the timer, or −1.
func (r *RouteResult) describeTimer(level *world.Map, started int) {
	r.OtherTimers = slices.Concat(level.Timers(world.TimerStart), level.Timers(world.TimerStop))
	for frame, live := range r.Trace.LiveStates {
		events := &live.Events
		if events.Timer != nil && frame >= started {
			r.Timers = append(r.Timers, Encounter{frame, events.Timer})
		}
		if events.Used != nil && events.ThroughWall {
			r.ThroughWalls = append(r.ThroughWalls, Encounter{frame, events.Used})
		}
		if events.Disturbed != nil && frame < started && r.Trace.Live.Server == server.Record {
			r.BeforeStart = append(r.BeforeStart, Encounter{frame, events.Disturbed})
		}
	}
	r.OtherTimers = slices.DeleteFunc(r.OtherTimers, func(f *world.Feature) bool {
		return len(level.Timers(f.Timer)) == 1 || slices.ContainsFunc(r.Timers, func(e Encounter) bool { return e.Feature == f })
	})
}

// stoppedBy returns what stops the timer in the last frame, or nil.
func (r *RouteResult) stoppedBy() *world.Feature {
	if last := len(r.Timers) - 1; last >= 0 && r.Timers[last].Frame == r.Frames-1 && r.Timers[last].Feature.Timer == world.TimerStop {
		return r.Timers[last].Feature
	}
	return nil
}

func presses(trace *plan.Trace) (all []Encounter) {
	for frame, live := range trace.LiveStates {
		if live.Events.Used != nil {
			all = append(all, Encounter{frame, live.Events.Used})
		}
	}
	return all
}

func seconds(inputs []physics.Input) float64 { return float64(msecOf(inputs)) / 1000 }

func msecOf(inputs []physics.Input) (msec int) {
	for _, in := range inputs {
		msec += int(in.Msec)
	}
	return msec
}

// timerStart returns the last frame that starts the timer, or −1.
func (o RouteOptions) timerStart(trace *plan.Trace) int {
	for frame := len(trace.LiveStates) - 1; frame >= 0 && o.Course.timed(); frame-- {
		if by := trace.LiveStates[frame].Events.Timer; by != nil && by.Timer == world.TimerStart {
			return frame
		}
	}
	return -1
}

// framesThatCount returns what the search minimises: the frames after the timer's start, or else all.
func (o RouteOptions) framesThatCount(trace *plan.Trace) int {
	return len(trace.States) - 1 - o.timerStart(trace)
}

// describeLive reads what the running server did to the player.
func (r *RouteResult) describeLive(health float32) {
	r.Movers, r.Injuries, r.LowestHealth, r.NeedsStillBlocks = []Encounter{}, []Injury{}, health, r.Trace.NeedsStillBlocks()
	for frame, live := range r.Trace.LiveStates {
		events := live.Events
		r.LowestHealth = min(r.LowestHealth, live.Health)
		if events.FallDamage > 0 {
			r.Injuries = append(r.Injuries, Injury{Frame: frame, Damage: events.FallDamage})
		}
		if events.Damage > 0 {
			r.Injuries = append(r.Injuries, Injury{frame, events.Damage, events.HurtBy})
		}
		if events.Mover != nil && !slices.ContainsFunc(r.Movers, func(met Encounter) bool { return met.Feature == events.Mover }) {
			r.Movers = append(r.Movers, Encounter{frame, events.Mover})
		}
	}
	if !r.Reached {
		return
	}
	r.NeedsPhase = r.Trace.NeedsPhase()
	if len(r.Movers) > 0 {
		r.UnevenSuccess = new(float64(r.Trace.HoldsUnevenly(UnevenRuns)) / UnevenRuns)
	}
}
