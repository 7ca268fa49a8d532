package search

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/pool"
)

// CheckOptions ask who can do each part of a course, and what can be skipped.
type CheckOptions struct {
	// RouteOptions give the course and the server. Every player is tried, so the profile and the odds count for nothing.
	RouteOptions
	// Against, if set, is an older version of the course.
	Against *Course `json:"-"`
}

// Validate reports options that make no sense.
func (o CheckOptions) Validate() error {
	if o.Allow != nil || o.Cost != nil {
		return fault.BadInput("Allow and Cost are for Route")
	}
	err := o.onCourse(o.Course).Validate()
	if err == nil && o.Against != nil {
		err = o.onCourse(*o.Against).Validate()
	}
	return err
}

// onCourse returns the options of a machine that looks for a first route.
func (o CheckOptions) onCourse(course Course) RouteOptions {
	r := o.RouteOptions
	r.Course, r.Quick, r.Draw, r.Safety, r.Record = course, true, nil, false, false
	r.settleRules()
	return r.playedWith(Machine)
}

func (o RouteOptions) playedWith(a Ability) RouteOptions {
	if o.Odds = nil; a.isSkill() {
		return o.PlayedBy(objectives.Skill(a))
	}
	o.Profile = objectives.NewProfile(objectives.ProfileName(a))
	return o
}

// Check finds the easiest way through a course, and rates it section by section. It also looks for shortcuts, traps and
// faulty buttons. A section for which it finds no way is part of its answer, and no error. If ctx ends first,
// it returns the sections that it has rated together with ErrNoPlan.
func Check(ctx context.Context, o CheckOptions) (*CheckResult, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	if o.Atlas == nil {
		o.Atlas = new(Atlas)
	}
	c := &checking{job: o.begin()}
	now, err := c.inspect(ctx, o.onCourse(o.Course))
	if err != nil {
		return nil, c.fail(ctx, err)
	}
	result := now.result()
	if o.Against != nil {
		if result.Changes, err = c.changes(ctx, now, o.onCourse(*o.Against)); err != nil {
			return nil, c.fail(ctx, err)
		}
	}
	if result.Work = c.end(ctx, outcome{simulated: c.simulated.Load(), best: result.Trace}); result.Stop.CutShort() {
		result.Lowest, result.Tier, result.Times, result.Changes = NotFound, "", []SkillTime{}, nil
		return result, fmt.Errorf("%w: the check was cut short, so it has no verdict", ErrNoPlan)
	}
	return result, nil
}

// checking is one call of Check.
type checking struct {
	job
	simulated atomic.Int64
}

// each runs some independent searches side by side, and gives them the workers that are left over.
func (c *checking) each(count int, search func(i, workers int)) {
	c.Meter.Expect(count)
	pool.Run(c.Workers, count, func(_, i int) {
		search(i, max(c.Workers/count, 1))
		c.Meter.Finish(1)
	})
}

// inspection is one version of a course, and what has been found of it.
type inspection struct {
	*checking
	// options are those of its first stage, with the timer's ends chosen.
	options RouteOptions
	asked   Course
	// shunned are the solids that are not simulated, and that a route does without.
	shunned   []physics.Box
	stages    []*stage
	sections  []*section
	shortcuts []*shortcut
	hazards
}

func (in *inspection) body() *world.Body { return in.options.Course.body() }

func (c *checking) inspect(ctx context.Context, o RouteOptions) (*inspection, error) {
	in := &inspection{checking: c, asked: o.Course}
	if err := in.findStages(ctx, o); err != nil {
		return nil, err
	}
	c.Meter.Offer(in.stages[0].easiest, 0)
	var searches []func(workers int)
	for _, st := range in.stages {
		searches = append(searches, func(workers int) { st.findDepartures(ctx, workers) })
	}
	searches = append(searches, func(workers int) { in.hazards = in.findHazards(ctx, workers) })
	for _, st := range in.stages {
		for _, s := range st.cut() {
			in.sections = append(in.sections, s)
			searches = append(searches, func(workers int) { s.rate(ctx, workers) })
		}
	}
	c.each(len(searches), func(i, workers int) { searches[i](workers) })
	in.doubtPeaks(ctx)
	for _, st := range in.stages {
		in.shortcuts = append(in.shortcuts, st.shortcuts...)
	}
	in.shortcuts = c.rateShortcuts(ctx, in.shortcuts)
	return in, nil
}

func (in *inspection) result() *CheckResult {
	r := &CheckResult{
		Trace: in.stages[0].easiest, Times: []SkillTime{}, Sections: []CheckSection{}, Shortcuts: []Shortcut{},
		Traps: append([]Trap{}, in.traps...), UntriedTraps: in.untriedTraps, Buttons: append([]ButtonFault{}, in.buttons...),
	}
	r.OnlyFastest = slices.ContainsFunc(in.stages, func(st *stage) bool { return st.easiest == st.fastest && len(st.rests) > 1 })
	rated := slices.DeleteFunc(slices.Clone(in.sections), func(s *section) bool { return !s.rated })
	for _, s := range rated {
		r.Sections = append(r.Sections, s.describe())
	}
	if len(rated) == len(in.sections) {
		if r.sumUp(rated, float64(in.options.Msec)/1000); in.options.isQ3() {
			// Only a machine is tried, which says nothing of how hard it is.
			r.Tier = ""
		}
	}
	for _, s := range in.shortcuts {
		if !slices.ContainsFunc(rated, s.isTakenBy) {
			r.Shortcuts = append(r.Shortcuts, s.describe(rated))
		}
	}
	return r
}
