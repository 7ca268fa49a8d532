package search

import (
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// section is a stretch of the easiest way between two of its rests, or the step that is missing after a stage.
type section struct {
	*stage
	stretch
	first, end int
	isMissing  bool
	*ladder
	// rank is that of the lowest ability that does it, once it is rated.
	rank  int
	rated bool
}

// cut divides the stage at rests: evenly, and where a teleport has begun another part.
func (st *stage) cut() (sections []*section) {
	// A machine takes about perRootSecond times the root of the whole for each, within some bounds.
	const perRootSecond, shortest, longest = 0.7, 1.2, 6
	// A run may dither before a hard jump, which makes no section.
	const leastLength = 250
	run, perSecond := st.easiest, 1000/float64(st.course.Msec)
	started := st.course.timerStart(run) + 1
	usual := int(perSecond * min(max(perRootSecond*math.Sqrt(float64(len(run.States)-started)/perSecond), shortest), longest))
	first := 0
	for i, rest := range st.rests {
		began := max(st.rests[first].Frames, started)
		frames, left := rest.Frames-began, len(run.States)-rest.Frames
		ported := frames > usual/3 && slices.ContainsFunc(run.States[began:rest.Frames], func(s plan.State) bool { return s.Events.Teleported })
		// Or a short walk would be rated with a long row of blocks.
		beforeLong := frames > usual/2 && st.framesUntil(i+1)-rest.Frames > usual/2
		if left > usual/3 && (frames >= usual || ported || beforeLong) && rest.At.Sub(st.rests[first].At).Length() > leastLength {
			sections, first = append(sections, st.section(first, i)), i
		}
	}
	if st.missing == nil {
		return append(sections, st.section(first, len(st.rests)))
	}
	if last := st.section(first, len(st.rests)); !standingAt(*last.to).Contains(last.from) {
		sections = append(sections, last)
	}
	return append(sections, &section{stage: st, stretch: stretch{from: st.course.Course.To.Centre(), to: &st.beyond}, isMissing: true})
}

func (st *stage) section(first, end int) *section {
	s := &section{stage: st, stretch: st.stretchOf(first, end), first: first, end: end}
	s.roams = true
	return s
}

// rate also has every higher skill play it, for their times.
func (s *section) rate(ctx context.Context, workers int) {
	s.ladder = newLadder(func(who Ability, how tuned.Care) attempt { return s.attempt(ctx, &s.stretch, who, how, workers) })
	if s.rank = NotFound.Rank(); !s.isMissing {
		s.rank = s.lowest(0)
	}
	for rank := s.rank + 1; rank < Flawless.Rank(); rank++ {
		if s.attempts[rank].run == nil {
			s.attempts[rank] = s.try(Abilities()[rank], tuned.Timing)
		}
	}
	if s.rank == NotFound.Rank() && !s.isMissing {
		// The machine has done it once, with the speed that it came with.
		run := s.excerpt(s.easiest, s.rests[s.first].Frames, s.framesUntil(s.end))
		s.rank = Machine.Rank()
		s.attempts[s.rank] = attempt{who: Machine, run: run, leadIn: len(run.States) - s.frames, frames: float64(s.frames), success: 1}
	}
	s.rated = ctx.Err() == nil
}

// joinRunUps rates a section that is beyond every skill together with the one before. It may only lack the speed from that.
func (in *inspection) joinRunUps(ctx context.Context) {
	joined := make([]*section, len(in.sections))
	in.each(len(joined), func(i, workers int) {
		if s := in.sections[i]; s.rank >= Flawless.Rank() && !s.isMissing && s.first > 0 && in.sections[i-1].rank < Flawless.Rank() {
			joined[i] = s.stage.section(in.sections[i-1].first, s.end)
			joined[i].rate(ctx, workers)
		}
	})
	for i, both := range slices.Backward(joined) {
		if both != nil && both.rated && both.rank < in.sections[i].rank {
			in.sections = slices.Replace(in.sections, i-1, i+1, both)
		}
	}
}

// framesOf returns the mean for a skill that does it, which may also play the way of a lower one.
func (s *section) framesOf(skill Ability) float64 {
	least := math.Inf(1)
	for _, a := range s.attempts[:skill.Rank()+1] {
		if a.run != nil {
			least = min(least, a.frames)
		}
	}
	return least
}

// goal returns where it ends.
func (s *section) goal() physics.Vec3 {
	if s.to != nil {
		return *s.to
	}
	return s.easiest.End().Origin
}

func (s *section) describe() CheckSection {
	a, jump := s.proof(s.rank, nil)
	row := CheckSection{From: s.from, To: s.goal(), Skill: a.who, Success: a.success, Seconds: a.frames * float64(s.course.Msec) / 1000, Jump: jump}
	if a.atBest {
		row.AtBest, row.Success = true, 0
	}
	if s.isMissing {
		row.Blocker = s.missing
		return row
	}
	if s.stage == s.stages[0] {
		row.FirstFrame, row.EndFrame = s.rests[s.first].Frames, s.framesUntil(s.end)
	}
	row.Kind = objectives.KindOf(a.run, objectives.Card(a.run), plan.TimedRun{Start: a.leadIn - 1, Stop: len(a.run.States) - 1})
	if row.Kind == objectives.OpenFloor && jump != nil && jump.Gap > objectives.HullWidth {
		row.Kind = objectives.Gaps
	}
	return row
}
