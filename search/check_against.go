package search

import (
	"context"
	"reflect"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Two searches never go quite alike, so their verdicts are not compared. Instead each run that proves something
// of one version is replayed on the other. Only where it breaks has the edit touched anything, and only that is searched again.

// changes returns those from an older version.
func (c *checking) changes(ctx context.Context, now *inspection, older RouteOptions) ([]MapChange, error) {
	changes := []MapChange{}
	if now.isSame(older.Course) {
		return changes, nil
	}
	old, err := c.inspect(ctx, older)
	if err != nil {
		return nil, err
	}
	changes = append(changes, old.harderOn(ctx, now)...)
	for _, change := range now.harderOn(ctx, old) {
		change.Kind, change.Was, change.Now = Easier, change.Now, change.Was
		changes = append(changes, change)
	}
	opened, closed := now.shortcuts, old.shortcuts
	if now.stages[0].missing == nil && old.stages[0].missing == nil {
		// A shortcut that anybody can take has become the easiest way.
		opened = slices.Concat(opened, c.rateShortcuts(ctx, old.stages[0].departuresOf(now, now.stages[0].easiest)))
		closed = slices.Concat(closed, c.rateShortcuts(ctx, now.stages[0].departuresOf(old, old.stages[0].easiest)))
	}
	changes = append(changes, old.lacks(ctx, opened)...)
	for _, change := range now.lacks(ctx, closed) {
		change.Kind, change.Was, change.Now, change.Trace = ShortcutClosed, change.Now, change.Was, nil
		changes = append(changes, change)
	}
	return changes, nil
}

// isSame reports whether a course differs from this version in nothing but its name.
func (in *inspection) isSame(other Course) bool {
	own := in.asked
	sameMap := own.Map == nil && other.Map == nil || own.Map != nil && other.Map != nil && own.Map.Digest != "" && own.Map.Digest == other.Map.Digest &&
		own.Map.EntityFiles() == nil && other.Map.EntityFiles() == nil
	own.Name, own.Map, other.Name, other.Map = "", nil, "", nil
	return sameMap && reflect.DeepEqual(own, other)
}

// harderOn returns the sections that take a higher ability on another version. Each has its jump there.
func (in *inspection) harderOn(ctx context.Context, other *inspection) []MapChange {
	var touched [][]*section
	for first := 0; first < len(in.sections); {
		// Where the edit has taken a rest away, the sections on both sides of it count as one.
		end := first + 1
		for end < len(in.sections) && !other.hasRest(in.sections[end].from) {
			end++
		}
		group := in.sections[first:end]
		isMissing := func(s *section) bool { return s.isMissing || !s.rated }
		breaks := func(s *section) bool { return !other.repeats(s) }
		if first = end; !slices.ContainsFunc(group, isMissing) && slices.ContainsFunc(group, breaks) {
			touched = append(touched, group)
		}
	}
	changes := make([]MapChange, len(touched))
	in.each(len(touched), func(i, workers int) { changes[i] = other.rateAgain(ctx, touched[i], workers) })
	return slices.DeleteFunc(changes, func(c MapChange) bool { return c.Now.Rank() <= c.Was.Rank() })
}

func (in *inspection) hasRest(at physics.Vec3) bool {
	o := in.optionsFor(&stretch{from: at}, Machine)
	task, err := in.task(&o, 1)
	return err == nil && standingAt(at).Contains(task.Starts[0].Origin)
}

// repeats reports whether the run of another version's section does the same here, from this course's start or to its goal if it should.
func (in *inspection) repeats(s *section) bool {
	run := in.replays(s.attempts[s.rank].run.Plan)
	if run == nil || s.isFirst() && !in.startsNear(s.from) {
		return false
	}
	return s.to != nil || in.options.Course.To == nil || in.options.Course.To.Contains(run.End().Origin)
}

func (s *section) isFirst() bool { return s == s.sections[0] }

func (in *inspection) startsNear(at physics.Vec3) bool {
	return in.hasRest(at) && in.sections[0].from.Sub(at).Length() < 2*server.UseReach
}

// rateAgain rates some sections of another version as one, by their own way or else the easiest here.
func (in *inspection) rateAgain(ctx context.Context, group []*section, workers int) MapChange {
	first, last := group[0], group[len(group)-1]
	s, was := first.stretchOf(first.first, last.end), slices.MaxFunc(group, func(a, b *section) int { return a.rank - b.rank }).rank
	s.roams = true
	change := MapChange{Kind: Harder, From: s.from, To: last.goal(), Was: Abilities()[was]}
	if first.isFirst() && !in.startsNear(s.from) {
		s.from, s.lead = in.sections[0].from, in.sections[0].lead
	}
	try := func(who Ability, how tuned.Care) attempt { return in.attempt(ctx, &s, who, how, workers) }
	l := newLadder(try)
	if !l.does(was, tuned.CloseLook) {
		o := in.optionsFor(&s, Machine)
		o.Cost = in.difficulty()
		if task, err := in.task(&o, workers); err == nil {
			task.MostWork = in.stages[0].work + leastWork
			if _, round := in.search(ctx, &o, task); round != nil {
				own := round.States[o.leadIn():]
				s.path, s.frames, l = append(s.path, origins(own)...), max(s.frames, len(own)), newLadder(try)
				l.attempts[Machine.Rank()] = attempt{who: Machine, run: round, leadIn: o.leadIn()}
			}
		}
	}
	a, jump := l.proof(l.lowest(was), nil)
	change.Now, change.Jump = a.who, jump
	return change
}

// lacks returns the shortcuts of another version that take a higher ability on this one, as if they were opened there.
func (in *inspection) lacks(ctx context.Context, shortcuts []*shortcut) []MapChange {
	changes := make([]MapChange, len(shortcuts))
	in.each(len(shortcuts), func(i, workers int) {
		s := shortcuts[i]
		if row := s.describe(nil); in.replays(row.Trace.Plan) == nil {
			was := Abilities()[s.ladderOn(ctx, in, workers).lowest(s.rank)]
			changes[i] = MapChange{ShortcutOpened, row.From, row.To, was, row.Skill, row.Jump, row.SavedFrames, row.Trace}
		}
	})
	return slices.DeleteFunc(changes, func(c MapChange) bool { return c.Was.Rank() <= c.Now.Rank() })
}
