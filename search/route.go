package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/internal/base/fault"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/route"
)

// DefaultBlockTime is the seconds on a bhop block that kreedz plugins allow.
const DefaultBlockTime = server.BlockTime

// blockMarginMsec is how long before its time is up a route leaves a block. The
// plugin goes by the server's clock, which is not the player's.
const blockMarginMsec = 20

// RouteOptions ask for the fastest way through a course.
type RouteOptions struct {
	Rules
	Budget
	Course Course `json:"course"`
	// Moves are those allowed besides running, or nil for all. Without Standup
	// the player never ducks in the air.
	Moves []objectives.Move `json:"moves"`
	// AvoidTeleports makes touching a teleport a failure.
	AvoidTeleports bool `json:"avoid_teleports"`
	// Blocks says what the server does with a map's bhop blocks. Empty means
	// server.StillBlocks.
	Blocks server.Blocks `json:"blocks,omitempty"`
	// Health is the player's at the start. 0 means server.FullHealth.
	Health float32 `json:"health,omitempty"`
	// BlockTime is the seconds that the server allows on a still bhop block. A route
	// leaves 0.02 s sooner, or at once. 0 means no limit. The command defaults to
	// DefaultBlockTime, as NewRouteOptions does.
	BlockTime float64 `json:"block_time"`
	// Quick takes the first route found, and does not improve it.
	Quick bool `json:"quick"`
}

// NewRouteOptions returns a route with the command's defaults.
func NewRouteOptions(rules Rules, course Course) RouteOptions {
	return RouteOptions{Rules: rules, Course: course, Blocks: server.StillBlocks, Health: server.FullHealth, BlockTime: DefaultBlockTime}
}

// Validate reports options that make no sense.
func (o RouteOptions) Validate() error {
	// Only the world can tell a start that is inside a wall.
	_, _, err := o.task()
	return err
}

func (o RouteOptions) validateOptions() error {
	err := fault.First(o.Rules.Validate(), o.Budget.Validate(), fault.Range("block-time", o.BlockTime, 0, 3600), validateMoves(o.Moves))
	switch {
	case err != nil:
		return err
	case o.Settings.Game != plan.CS16:
		return fault.BadInput("routes are for cs16, not %s", o.Settings.Game)
	case o.BlockTime > 0 && int(o.BlockTime*1000+0.5) < o.Msec:
		return fault.BadInput("block-time %v is less than one frame of %d ms: give 0 for no limit", o.BlockTime, o.Msec)
	}
	return o.Course.validate()
}

// blockFrames returns the most frames on a block that allows some seconds, or 0 for no limit.
func blockFrames(seconds float64, msec int) int {
	if seconds == 0 {
		return 0
	}
	return max((int(seconds*1000+0.5)-blockMarginMsec)/msec, 1)
}

func (o RouteOptions) live() *server.Live {
	return &server.Live{Blocks: cmp.Or(o.Blocks, server.StillBlocks), Health: o.Health}
}

func (o RouteOptions) allows(move objectives.Move) bool {
	return o.Moves == nil || slices.Contains(o.Moves, move)
}

// RouteResult is a route, or the try that came nearest to the goal.
type RouteResult struct {
	Work
	Trace   *plan.Trace `json:"-"`
	Reached bool        `json:"reached"`
	Frames  int         `json:"frames"`
	Seconds float64     `json:"seconds"`
	// Start and End are the player's origin.
	Start physics.Vec3     `json:"start"`
	End   physics.Vec3     `json:"end"`
	Goal  objectives.Place `json:"goal"`
	// Remaining is the straight distance from End to the goal.
	Remaining float64 `json:"remaining"`
	// ViaPassed counts the places of Via that were passed.
	ViaPassed int                    `json:"via_passed"`
	Jumps     []objectives.RouteJump `json:"jumps"`
	// Hardest is the index of the jump with the least slack, or −1.
	Hardest int `json:"hardest"`
	// Unsimulated lists what the route touches that acts otherwise in the game.
	Unsimulated []Encounter `json:"unsimulated"`
	// Movers lists the moving things that the route meets, or passes within a frame
	// of. Its timing there depends on the server's frames.
	Movers []Encounter `json:"movers"`
	// LowestHealth is the least that the player has on the way, and Injuries says
	// where it goes. It is 0 only in a saved result that was planned without health.
	LowestHealth float32  `json:"lowest_health,omitempty"`
	Injuries     []Injury `json:"injuries"`
	// NeedsStillBlocks says that the route fails on a server whose bhop blocks sink.
	NeedsStillBlocks bool `json:"needs_still_blocks"`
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

// Route finds a fast way through a course; it proves no bound. If ctx has a
// deadline, it goes on improving the route until then or until it gains no
// more. If it finds none, it returns its best try together with ErrNoPlan.
func Route(ctx context.Context, o RouteOptions) (*RouteResult, error) {
	task, starts, err := o.task()
	if err != nil {
		return nil, err
	}
	job := o.begin()
	if task.Crew = job.Crew; o.Observe != nil {
		task.Improved = func(found route.Result) {
			if trace, err := o.replay(starts[found.Start], found.Inputs); err == nil {
				job.Meter.Offer(trace, -float64(len(trace.States)))
			}
		}
	}
	found := route.Search(ctx, task)
	trace, err := o.replay(starts[found.Start], found.Inputs)
	if err != nil {
		return nil, job.fail(ctx, err)
	}
	result := o.describe(trace)
	if result.Reached != found.Reached {
		return nil, job.fail(ctx, fmt.Errorf("the route ends at %v when it is replayed, which the search did not foresee", result.End))
	}
	if result.Work = job.end(ctx, outcome{found.Simulated, trace, -float64(result.Frames), !result.Reached}); !result.Reached {
		return result, fmt.Errorf("%w: the best try ends %.0f units from the goal, which does not prove it impossible", ErrNoPlan, result.Remaining)
	}
	return result, nil
}

// replay plays a route afresh, and holds it to the profile.
func (o RouteOptions) replay(start plan.Start, inputs []physics.Input) (*plan.Trace, error) {
	boxes, _ := o.Course.boxes(true)
	trace, err := (&plan.Plan{Settings: o.Settings, Map: o.Course.Map, Boxes: boxes, Live: o.live(), Start: start, Inputs: inputs}).Replay()
	if err != nil {
		return nil, err
	}
	// A live world teleports in any case, and this tells a caller that it did.
	trace.Teleports = slices.ContainsFunc(trace.States, func(s plan.State) bool { return s.Events.Teleported })
	return trace, o.Profile.Check(trace)
}

// task also returns the starts that the task's are made from.
func (o RouteOptions) task() (route.Task, []plan.Start, error) {
	if err := o.validateOptions(); err != nil {
		return route.Task{}, nil, err
	}
	level, site, err := o.Course.site(o.live(), !o.AvoidTeleports)
	if err != nil {
		return route.Task{}, nil, err
	}
	task := route.Task{
		Site: site, Places: append(slices.Clone(o.Course.Via), o.Course.goal()), Quick: o.Quick,
		Bhop: o.allows(objectives.Bhop), Standup: o.allows(objectives.Standup), DuckTap: o.allows(objectives.DuckTap),
		Rules: exact.Rules{
			Level: level, Settings: o.Settings.CS16, Msec: o.Msec, Profile: o.Profile,
			Avoid: site.Avoid, AvoidTeleports: o.AvoidTeleports, BlockFrames: blockFrames(o.BlockTime, o.Msec),
		},
	}
	starts, err := o.Course.starts(site)
	for i := 0; err == nil && i < len(starts); i++ {
		var runner exact.Runner
		runner, err = task.Start(starts[i])
		task.Starts = append(task.Starts, runner)
	}
	return task, starts, err
}

// describe reads every figure from the replay.
func (o RouteOptions) describe(trace *plan.Trace) *RouteResult {
	end, via := trace.End(), o.Course.Via
	r := &RouteResult{
		Trace: trace, Frames: len(trace.States), Seconds: float64(len(trace.States)*o.Msec) / 1000,
		Start: trace.Start.Origin, End: end.Origin, Goal: o.Course.goal(), Jumps: objectives.Card(trace), Unsimulated: []Encounter{},
	}
	for _, state := range trace.States {
		for r.ViaPassed < len(via) && via[r.ViaPassed].Contains(state.Origin) {
			r.ViaPassed++
		}
	}
	r.Reached = r.ViaPassed == len(via) && end.OnGround && r.Goal.Contains(end.Origin)
	r.Remaining, r.Hardest = float64(r.Goal.Distance(end.Origin)), objectives.Hardest(r.Jumps)
	if level := o.Course.level(); level != nil {
		for i := range level.Features {
			f := &level.Features[i]
			touches := func(s plan.State) bool { return f.Unsimulated != "" && f.Touches(s.Hull(), s.Origin) }
			if frame := slices.IndexFunc(trace.States, touches); frame >= 0 {
				r.Unsimulated = append(r.Unsimulated, Encounter{frame, f})
			}
		}
	}
	slices.SortStableFunc(r.Unsimulated, func(a, b Encounter) int { return a.Frame - b.Frame })
	r.describeLive(cmp.Or(o.Health, server.FullHealth))
	return r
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
}
