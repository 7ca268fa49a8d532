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
	// parts are those that it has been joined from, if any.
	parts []*section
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
	s.timeHigherSkills()
	if s.rank == NotFound.Rank() && !s.isMissing {
		// The machine has done it once, with the speed that it came with.
		run := s.excerpt(s.easiest, s.rests[s.first].Frames, s.framesUntil(s.end))
		s.rank = Machine.Rank()
		s.attempts[s.rank] = attempt{who: Machine, run: run, leadIn: len(run.States) - s.frames, frames: float64(s.frames), success: 1}
	}
	s.rated = ctx.Err() == nil
}

func (s *section) timeHigherSkills() {
	for rank := s.rank + 1; rank < Flawless.Rank(); rank++ {
		if s.attempts[rank].run == nil {
			s.attempts[rank] = s.try(Abilities()[rank], tuned.Timing)
		}
	}
}

// mostPeaks is how many sections may stand out from the rest of a map, and be doubted.
const mostPeaks = 2

// doubtPeaks gives the few hardest sections another try, together with their neighbours and by any way. The machine's
// run may have led to a rest that no player needs, or a skill may only lack the speed from the section before.
func (in *inspection) doubtPeaks(ctx context.Context) {
	top := 0
	for _, s := range in.sections {
		if !s.isMissing {
			top = max(top, s.rank)
		}
	}
	var peaks [][]*section
	for i, s := range in.sections {
		around := slices.DeleteFunc(slices.Clone(in.sections[max(i-1, 0):min(i+2, len(in.sections))]), func(n *section) bool { return n.isMissing || n.stage != s.stage })
		if s.rank == top {
			peaks = append(peaks, around)
		}
	}
	if top <= Ability(objectives.Good).Rank() || len(peaks) > mostPeaks {
		return
	}
	joined := make([]*section, len(peaks))
	in.each(len(peaks), func(i, workers int) { joined[i] = join(ctx, peaks[i], top, workers) })
	for i, s := range joined {
		if first := slices.Index(in.sections, peaks[i][0]); s != nil && first >= 0 {
			in.sections = slices.Replace(in.sections, first, first+len(peaks[i]), s)
		}
	}
}

// join returns some sections as one, if the skill of those below some rank does that.
func join(ctx context.Context, parts []*section, top, workers int) *section {
	s, least := parts[0].section(parts[0].first, parts[len(parts)-1].end), Ability(objectives.Good).Rank()
	for _, part := range parts {
		if part.rank < top {
			least = max(least, part.rank)
		}
	}
	s.path, s.parts, s.rank = nil, parts, least
	s.ladder = newLadder(func(who Ability, how tuned.Care) attempt { return s.attempt(ctx, &s.stretch, who, how, workers) })
	if len(parts) == 1 || least >= min(top, Flawless.Rank()) || !s.does(least, tuned.Glance) {
		return nil
	}
	s.rated = ctx.Err() == nil
	return s
}

// framesOf returns the mean for a skill that does it, which may also play the way of a lower one.
func (s *section) framesOf(skill Ability) float64 {
	least := math.Inf(1)
	if s.parts != nil {
		least = 0
		for _, part := range s.parts {
			least += part.framesOf(skill)
		}
	}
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
