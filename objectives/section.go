package objectives

import (
	"fmt"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// Section is a stretch of a run that a runner would name. Its ends are places, so
// another run of the same way can be cut at them too.
type Section struct {
	// Name is unique within a run, such as "ladder", "bhop blocks 2" or "stage 3: climb".
	Name string      `json:"name"`
	Kind SectionKind `json:"kind"`
	// Stage counts from 1. Each teleport begins another.
	Stage int `json:"stage"`
	// FirstFrame counts from 0, on the trace.
	FirstFrame int     `json:"first_frame"`
	Frames     int     `json:"frames"`
	Seconds    float64 `json:"seconds"`
	// From and To are the player's origin before the first frame and after the last.
	From physics.Vec3 `json:"from"`
	To   physics.Vec3 `json:"to"`
}

// End returns the frame after the section's last.
func (s Section) End() int { return s.FirstFrame + s.Frames }

// Sections divides a run of a trace, whose [Card] is given, so that their frames add up
// to the run's. For all of a trace, the run starts at −1 and stops at its last frame.
func Sections(trace *plan.Trace, jumps []RouteJump, run plan.TimedRun) []Section {
	stretches := stretchesOf(trace, jumps, run.Start+1, run.Stop+1)
	// A 4 s course gets up to three sections, and a 90 s map up to 14.
	const perRootSecond = 1.4
	seconds := secondsOf(trace, run.Start+1, run.Stop+1)
	most := int(math.Ceil(perRootSecond * math.Sqrt(seconds)))
	sections := []Section{}
	for _, s := range joinAlike(mergeDownTo(stretches, most), run.Frames()/3) {
		sections = append(sections, Section{
			Kind: s.kind(), Stage: s.stage, FirstFrame: s.first, Frames: s.end - s.first, Seconds: secondsOf(trace, s.first, s.end),
			From: trace.Before(s.first).Origin, To: trace.Before(s.end).Origin,
		})
	}
	nameSections(sections)
	return sections
}

// KindOf returns what most of a run consists of.
func KindOf(trace *plan.Trace, jumps []RouteJump, run plan.TimedRun) SectionKind {
	var whole stretch
	for _, s := range stretchesOf(trace, jumps, run.Start+1, run.Stop+1) {
		whole = whole.join(s)
	}
	return whole.kind()
}

func secondsOf(trace *plan.Trace, first, end int) float64 {
	return float64(trace.Msec(plan.TimedRun{Start: first - 1, Stop: end - 1})) / 1000
}

// stretch is a section in the making.
type stretch struct {
	first, end, stage int
	// weights holds how much of it is of each of sectionKinds.
	weights [len(sectionKinds)]float64
}

func (s stretch) weight() (sum float64) {
	for _, w := range s.weights {
		sum += w
	}
	return sum
}

func (s stretch) kind() SectionKind {
	return sectionKinds[slices.Index(s.weights[:], slices.Max(s.weights[:]))]
}

func (s stretch) join(next stretch) stretch {
	s.end = next.end
	for i, w := range next.weights {
		s.weights[i] += w
	}
	return s
}

// mergeCost is Ward's: low for neighbours that are alike, or of which one is short.
func mergeCost(a, b stretch) float64 {
	if a.stage != b.stage {
		return math.Inf(1)
	}
	// Like neighbours cost a little too, so that a long run of one kind is cut evenly.
	unlike := 0.05
	wa, wb := a.weight(), b.weight()
	for i := range a.weights {
		d := a.weights[i]/wa - b.weights[i]/wb
		unlike += float64(d * d)
	}
	return unlike * wa * wb / (wa + wb)
}

// mergeDownTo merges the cheapest neighbours until few enough are left, or one for each stage.
func mergeDownTo(all []stretch, most int) []stretch {
	var costs []float64
	for i := 1; i < len(all); i++ {
		costs = append(costs, mergeCost(all[i-1], all[i]))
	}
	for len(all) > max(most, 1) {
		i := slices.Index(costs, slices.Min(costs))
		if math.IsInf(costs[i], 1) {
			break
		}
		all, costs = slices.Replace(all, i, i+2, all[i].join(all[i+1])), slices.Delete(costs, i, i+1)
		for k := max(i-1, 0); k <= i && k < len(costs); k++ {
			costs[k] = mergeCost(all[k], all[k+1])
		}
	}
	return all
}

// joinAlike joins neighbours of one kind, unless that makes a long section of over so many frames.
func joinAlike(all []stretch, longest int) (joined []stretch) {
	const neverLong = 1000
	for _, s := range all {
		last := len(joined) - 1
		if last >= 0 && joined[last].stage == s.stage && joined[last].kind() == s.kind() && s.end-joined[last].first <= max(longest, neverLong) {
			joined[last] = joined[last].join(s)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

// nameSections numbers the stages if there are several, and the sections of a kind within one.
func nameSections(sections []Section) {
	type group struct {
		stage int
		kind  SectionKind
	}
	total, seen := map[group]int{}, map[group]int{}
	for _, s := range sections {
		total[group{s.Stage, s.Kind}]++
	}
	for i := range sections {
		s := &sections[i]
		g := group{s.Stage, s.Kind}
		seen[g]++
		s.Name = string(s.Kind)
		if total[g] > 1 {
			s.Name = fmt.Sprintf("%s %d", s.Name, seen[g])
		}
		if sections[len(sections)-1].Stage > 1 {
			s.Name = fmt.Sprintf("stage %d: %s", s.Stage, s.Name)
		}
	}
}
