package question

import (
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// startFlags say where a route begins: at a place, or in the middle of a run.
type startFlags struct {
	from, velocity, after string
	motion                search.Motion
	frame                 int
}

var motionFlags = []string{"velocity", "fuser2", "ducked", "airborne"}

func (s *startFlags) bind(flags *pflag.FlagSet) {
	flags.StringVar(&s.from, "from", "", "start on the floor below `X,Y,Z`")
	flags.StringVar(&s.velocity, "velocity", "", "start moving at `X,Y,Z` units/s")
	flags.Float32Var(&s.motion.Stamina, "fuser2", 0, "start with the stamina timer at `MS`")
	flags.BoolVar(&s.motion.Ducked, "ducked", false, "start ducked")
	flags.BoolVar(&s.motion.InAir, "airborne", false, "start at --from itself, and not on the floor below")
	flags.StringVar(&s.after, "after", "", "go on from the run in `FILE`, with its settings; the plan begins with its frames")
	flags.IntVar(&s.frame, "frame", 0, "with --after, keep only the first `N` frames (default all)")
}

// apply returns the files that it has read.
func (s *startFlags) apply(shared *Shared, o *search.RouteOptions) (inputs []string, err error) {
	if shared.given("after") {
		return s.goOn(shared, o)
	}
	if shared.given("from") {
		from, err := results.ParseVec("--from", s.from)
		if o.Course.From = &from; err != nil {
			return nil, err
		}
	}
	if shared.given("velocity") {
		s.motion.Velocity, err = results.ParseVec("--velocity", s.velocity)
	}
	if slices.ContainsFunc(motionFlags, shared.given) {
		o.Course.Motion = &s.motion
	}
	return nil, fault.First(err, shared.refuse("needs --after", "frame"))
}

func (s *startFlags) goOn(shared *Shared, o *search.RouteOptions) (inputs []string, err error) {
	if err := shared.refuse("and --after both give the start: use one", append(motionFlags, "from")...); err != nil {
		return nil, err
	}
	files := runFiles{setting: results.RunSetting{Adjust: shared.applySettings}}
	if err := files.playOn(shared, o.Course); err != nil {
		return nil, err
	}
	run, _, err := files.readWhole(shared, s.after)
	if err != nil {
		return nil, err
	}
	if !shared.given("frame") {
		s.frame = len(run.Inputs)
	}
	if run.DepartsAt > 0 && s.frame >= run.DepartsAt && s.frame <= len(run.Inputs) {
		shared.warn("from frame %d the input of %s does not lead where it was recorded, so the plan starts as the player was after frame %d, without the frames before",
			run.DepartsAt, filepath.Base(s.after), s.frame)
		run.Plan = new(*run.Plan)
		run.Start, run.Inputs, s.frame = run.StartFrom(s.frame), run.Inputs[:1], 0
	}
	if err := o.After(run.Plan, s.frame); err != nil {
		return nil, fault.BadInput("%s: %w", s.after, err)
	}
	override(shared.given("msec"), &o.Msec, shared.msec)
	if shared.script && s.frame > 0 {
		lead := *run.Plan
		lead.Inputs = lead.Inputs[:s.frame]
		if err := results.CheckScript(&lead); err != nil {
			return nil, fault.BadInput("%s: %w", s.after, err)
		}
	}
	return []string{s.after}, nil
}
