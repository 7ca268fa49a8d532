package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/route"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// DefaultBlockTime is the seconds on a bhop block that kreedz plugins allow.
const DefaultBlockTime = server.BlockTime

// NoBlockLimit is the BlockTime of a server that lets a player stay.
const NoBlockLimit = plan.NoBlockLimit

// RouteOptions ask for the fastest way through a course.
type RouteOptions struct {
	Rules
	Budget
	Course Course `json:"course"`
	// Moves are those allowed besides running, or nil for all hops. Without Standup
	// the player never ducks in the air.
	Moves []objectives.Move `json:"moves"`
	// AvoidTeleports makes touching a teleport a failure.
	AvoidTeleports bool `json:"avoid_teleports"`
	// Server names the rules to plan for. Empty means server.Kreedz, or for a Script server.Record.
	Server server.Ruleset `json:"server,omitempty"`
	// Script says that the route is to become a .hltas script, which cannot shoot glass beforehand.
	Script bool `json:"script,omitempty"`
	// Blocks, if set, replaces what that server does with a map's bhop blocks.
	Blocks server.Blocks `json:"blocks,omitempty"`
	// Health is the player's at the start. 0 means server.FullHealth.
	Health float32 `json:"health,omitempty"`
	// Gone lists the brush models of further entities that are removed before the first frame.
	Gone []int `json:"gone,omitempty"`
	// BlockTime is the seconds that the server allows on a still bhop block. A route leaves
	// 0.02 s sooner, or at once. 0 means DefaultBlockTime, and NoBlockLimit none.
	BlockTime plan.BlockTime `json:"block_time"`
	// FreeView lets the view jump from frame to frame. Otherwise it turns by at most MostTurn, and looks about where the player goes.
	FreeView bool `json:"free_view,omitempty"`
	// Quick stops after the first few passes over the route.
	Quick bool `json:"quick"`
	// Odds, if set, leave each hop's FOG to the wheel, as they do for a chain. A skill has its own. The result then has
	// a [RouteLuck], and its trace is one run of that: a usual one, or with Draw the one whose
	// hops get these FOGs, in order and repeating.
	Odds []float64 `json:"odds,omitempty"`
	Draw []int     `json:"draw,omitempty"`
	// Safety asks for the way that is likeliest to work, and not the fastest that mostly does.
	Safety bool `json:"safety,omitempty"`
	// Record asks for the way with the best single run of 1000, however few of them finish.
	Record bool `json:"record,omitempty"`
	// Allow, if set, must hold after every frame, those of a run-up too. Cost, if set, returns the seconds that a move costs besides
	// its time, up to MaxCost, or +Inf to bar it. The route is then the one with the least of both. Cost does not go with Odds or a skill.
	// Both are called from several goroutines, for millions of candidates, and must depend on their argument alone.
	Allow func(*Moment) bool `json:"-"`
	Cost  func(Move) float64 `json:"-"`
	// Tuning is for measuring the search: a JSON object of its own parameters, which change from release to release.
	Tuning string `json:"tuning,omitempty"`
	// Atlas, if set, shares surveys with the other routes that are given it.
	Atlas *Atlas `json:"-"`

	after *plan.Plan
	// kept are the limits of a run that the options were taken from.
	kept plan.Limits
	// beforeTimer says that the plan begins before its timer's start, and is no part of a run under way.
	beforeTimer bool
	// rated says that this is one skill of a rating.
	rated bool
}

// NewRouteOptions returns a route with the command's defaults.
func NewRouteOptions(rules Rules, course Course) RouteOptions {
	return RouteOptions{Rules: rules, Course: course}
}

// After makes the route go on from the first frames of a run, on that run's server. They are
// played in the course's world, and the route's trace begins with them.
func (o *RouteOptions) After(run *plan.Plan, frames int) error {
	lead := *run.Whole()
	if err := fault.First(o.adoptServer(run), fault.Range("frame", frames, 0, len(lead.Inputs))); err != nil {
		return err
	}
	lead.Inputs = lead.Inputs[:frames]
	o.after = &lead
	return nil
}

// playLeadIn makes the end of what After was given the course's start.
func (o *RouteOptions) playLeadIn() error {
	if o.after == nil {
		return nil
	}
	trace, err := o.play(route.Result{Start: o.after.Start, Inputs: o.after.Inputs})
	if err != nil {
		return fault.BadInput("the run to go on from does not fit %s: %w", o.Course.Name, err)
	}
	for _, failure := range trace.Failures() {
		// A place may be closed behind the player.
		if failure.Cause != plan.AvoidedPlace {
			return fault.BadInput("the run to go on from fails on a %s server in %s", cmp.Or(string(o.ruleset()), string(plan.Q3)), failure)
		}
	}
	if timed, over := trace.TimedRun(); over && o.isQ3() && o.Course.To == nil && o.Course.asRun == nil {
		return fault.BadInput("the run to go on from has stopped the timer in frame %d: give an earlier --frame, or a goal with --to", timed.Stop+1)
	}
	o.Course.Start = new(trace.StartAt(len(trace.States)))
	return nil
}

// adoptServer takes over the settings and the rules of a run, and its usual length of a frame.
func (o *RouteOptions) adoptServer(run *plan.Plan) error {
	if game := o.Course.Map.Game(); o.Course.Map != nil && run.Settings.Game != game {
		return fault.BadInput("%s is for %s, and this run is for %s", o.Course.Name, game, run.Settings.Game)
	}
	o.Settings, o.kept, o.BlockTime = run.Settings, run.Limits, run.Limits.BlockTime
	if run.Live != nil && !o.isQ3() {
		live := namedServer(run)
		o.Server, o.Blocks, o.Health, o.Gone, o.beforeTimer = live.Server, live.Blocks, live.Health, live.Gone, live.Server == server.Kreedz && !live.TimerRuns
	}
	if len(run.Inputs) > 0 {
		o.Msec = usualMsec(run.Inputs)
	}
	return nil
}

// Validate reports options that make no sense.
func (o RouteOptions) Validate() error {
	// Only the world can tell a start that is inside a wall.
	o = o.withOwnOdds()
	_, err := o.task()
	return err
}

func (o RouteOptions) validateOptions() error {
	err := fault.First(o.Rules.Validate(), o.Budget.Validate(), fault.Range("block-time", o.BlockTime.Seconds(), 0, plan.MaxBlockTime), validateMoves(o.Moves, objectives.RouteMoves()), o.validateLuck())
	switch {
	case err != nil:
		return err
	case o.Course.Map != nil && o.Course.Map.Game() != o.Settings.Game:
		return fault.BadInput("%s is a map of %s, not of %s", o.Course.Name, o.Course.Map.Game(), o.Settings.Game)
	case o.isQ3():
		return fault.First(o.validateQ3(), o.Course.validate())
	case o.BlockTime != NoBlockLimit && o.BlockTime.Msec() < o.Msec:
		return fault.BadInput("block-time %v is less than one frame of %d ms: give 0 for no limit", o.BlockTime.Seconds(), o.Msec)
	}
	return o.Course.validate()
}

func (o RouteOptions) allows(move objectives.Move) bool { return slices.Contains(o.moves(), move) }

func (o RouteOptions) moves() []objectives.Move {
	if o.Moves == nil && o.isQ3() {
		return []objectives.Move{objectives.Bhop}
	} else if o.Moves == nil {
		return objectives.Moves()
	}
	return o.Moves
}

// Route finds a fast way through a course; it proves no bound. If ctx has a
// deadline, it goes on improving the route until then or until it gains no
// more. If it finds none, it returns its best try together with ErrNoPlan.
func Route(ctx context.Context, o RouteOptions) (*RouteResult, error) {
	o = o.withOwnOdds()
	asked := o
	task, err := o.task()
	if err != nil {
		return nil, err
	}
	job := o.beginRoute(&task)
	found := o.findRoute(ctx, &task)
	trace, err := o.replay(o.steady(found.Result))
	if err != nil {
		return nil, job.fail(ctx, err)
	}
	result := o.describe(trace)
	if result.Reached != found.Reached && (o.Odds == nil || found.Reached) {
		return nil, job.fail(ctx, fmt.Errorf("the route ends at %v when it is replayed, which the search did not foresee", result.End))
	}
	result.Stages, result.OtherCourses = stageWork(found.Result), found.otherCourses(o.Course.ends)
	if !found.leads() && ctx.Err() == nil {
		result.OtherServer = asked.tryOtherServer(ctx, &task, &found)
	}
	switch {
	case o.Odds == nil:
	case found.Played != nil:
		result.RouteLuck = o.describeLuck(found.Played, result)
	case ctx.Err() == nil:
		result.RouteLuck = &RouteLuck{Way: []Leg{}}
	default:
		// One run of a way that is half planned is no answer, even if it arrives.
		result.Reached, result.TimerFrames = false, 0
	}
	result.Work = job.end(ctx, outcome{found.Simulated, trace, -float64(o.framesThatCount(trace)), !result.Reached})
	if result.Reached {
		return result, nil
	}
	if result.RouteLuck != nil && found.Played != nil {
		return result, fmt.Errorf("%w: this run falls at %.0f %.0f %.0f, and %.1f%% of all runs finish", ErrNoPlan, result.End.X, result.End.Y, result.End.Z, 100*result.Success)
	}
	result.Blocker = newBlocker(found.Blocker, result)
	if result.Stop.CutShort() {
		result.RouteLuck, result.OtherServer = nil, nil
		return result, fmt.Errorf("%w: the search was cut short, which says nothing of whether there is a route", ErrNoPlan)
	}
	if shot := o.Course.ends.shot(task.Game.Level); shot != nil {
		result.Blocker.Why = fmt.Sprintf("the timer's %s takes a shot, which is not simulated", shot)
		return result, fmt.Errorf("%w: %s", ErrNoPlan, result.Blocker.Why)
	}
	return result, fmt.Errorf("%w: the best try ends %.0f units from the goal, which does not prove it impossible", ErrNoPlan, result.Remaining)
}

// beginRoute gives a task its crew, which reports each better route.
func (o RouteOptions) beginRoute(task *route.Task) job {
	job := o.begin()
	if task.Crew = job.Crew; o.Observe != nil {
		task.Improved = func(found route.Result) {
			if trace, err := o.planOf(found).Whole().Replay(); err == nil && found.Reached {
				job.Meter.Offer(trace, -float64(o.framesThatCount(trace)))
			} else if err == nil {
				job.Meter.Try(trace)
			}
		}
	}
	return job
}

func (o RouteOptions) planOf(found route.Result) *plan.Plan {
	boxes := o.Course.boxes(SolidBlock, BhopBlock)
	return &plan.Plan{
		Settings: o.Settings, Map: o.Course.Map, Boxes: boxes, Live: o.live(found.Gone), Limits: o.limits(), Start: found.Start, Inputs: found.Inputs,
	}
}

// replay plays a route afresh, lead-in and all, and holds its own frames to the profile.
func (o RouteOptions) replay(found route.Result) (*plan.Trace, error) {
	trace, err := o.play(found)
	if err != nil {
		return nil, err
	}
	return trace, o.checkProfile(found)
}

func (o RouteOptions) play(found route.Result) (*plan.Trace, error) {
	trace, err := o.planOf(found).Whole().Replay()
	if err == nil {
		// A live world teleports in any case, and this tells a caller that it did.
		trace.Teleports = teleports(trace)
	}
	return trace, err
}

func teleports(run *plan.Trace) bool {
	return slices.ContainsFunc(run.States, func(s plan.State) bool { return s.Events.Teleported })
}

func (o RouteOptions) checkProfile(found route.Result) error {
	own, err := o.planOf(found).Replay()
	switch {
	case err != nil:
		return err
	case o.Odds != nil:
		return o.Profile.CheckHands(own)
	default:
		return o.Profile.Check(own)
	}
}

// leadIn returns how many frames come before the route's own.
func (o RouteOptions) leadIn() int {
	if o.Course.Start == nil {
		return 0
	}
	return len(o.Course.Start.LeadIn())
}

// settleRules fills in those that were left out. A Quake 3 map has its own.
func (o *RouteOptions) settleRules() {
	if o.Settings == (plan.Settings{}) && o.Course.Map != nil {
		o.Settings = o.Course.Map.Settings()
	}
	o.Rules = o.orDefaults(o.Course.OwnGame())
	o.Course.settings = o.Settings
}

// task also builds the course's own map, if it needs one.
func (o *RouteOptions) task() (route.Task, error) {
	o.settleRules()
	if err := o.validateOptions(); err != nil {
		return route.Task{}, err
	}
	key := o.worldKey()
	if err := o.Course.build(); err != nil {
		return route.Task{}, err
	}
	if err := o.playLeadIn(); err != nil {
		return route.Task{}, err
	}
	started := o.settleTimer()
	scene := o.planOf(route.Result{})
	level, err := scene.Level()
	if err != nil {
		return route.Task{}, err
	}
	task := route.Task{
		Fixed: o.Course.Start != nil, Walks: o.isQ3(), Started: int32(started), World: key,
		Game: exact.Game{
			Level: level, Settings: o.Settings.CS16, Msec: o.Msec, Profile: o.Profile,
			Avoid: avoided(scene), AvoidTeleports: o.AvoidTeleports, BlockFrames: blockFrames(o.BlockTime, o.Msec), ByLuck: o.Odds != nil, SteadyView: !o.FreeView,
		},
		Moves: rules.Moves{
			Bhop: o.allows(objectives.Bhop), Standup: o.allows(objectives.Standup), DuckTap: o.allows(objectives.DuckTap),
			Jumpbug: o.allows(objectives.Jumpbug), Edgebug: o.allows(objectives.Edgebug), ThroughWalls: o.Course.throughWalls, Daring: o.Record, Terms: o.terms(),
		},
		Ladders: o.Course.features(world.Ladder), Quick: o.Quick, Tuning: tuned.Defaults(), Chance: o.chance(),
	}
	if o.isQ3() {
		task.Tuning.ForQ3()
	}
	if err := task.Tuning.Set(cmp.Or(o.Tuning, "{}")); err != nil {
		return task, fault.BadInput("tune: %w", err)
	}
	if o.Atlas != nil {
		task.Atlas = &o.Atlas.fields
	}
	if o.mayShoot() {
		task.Shoot = func(glass []int) (*server.Level, error) { return o.planOf(route.Result{Gone: glass}).Level() }
	}
	if err := o.Course.checkWorld(level.World()); err != nil {
		return task, err
	}
	return task, o.Course.aimAtFirst(&task)
}
