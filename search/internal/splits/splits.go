package splits

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// pair is two tracks and their anchors.
type pair struct {
	tracks  [2]*track
	anchors []anchor
	// lead indexes the faster, whose sections are used. The world may be nil.
	lead  int
	world *world.World
	msec  float64
}

// leg is the way from one anchor to a later one.
type leg struct {
	from, to anchor
	section  int
	ledger
}

// Compare counts in frames of some milliseconds. Each run has at least one frame. It also returns
// the share of the faster run's way that the other takes too.
func Compare(a, b Run, msec int) (splits recorded.Splits, shared float64) {
	p := &pair{tracks: [2]*track{newTrack(a), newTrack(b)}, msec: float64(msec)}
	if b.Msec(b.TimedRun) < a.Msec(a.TimedRun) {
		p.lead = 1
	}
	lead := p.tracks[p.lead]
	if lead.Map != nil || lead.Boxes != nil {
		p.world = lead.World()
	}
	p.anchors = anchors(lead, p.tracks[1-p.lead])
	shared = float64(len(p.anchors)-2) / float64(max(len(lead.gates()), 1))
	for i, at := range p.anchors {
		p.anchors[i] = anchor{at[p.lead], at[1-p.lead]}
	}
	sections := lead.sections()
	legs := p.legs(sections)
	p.findExtraHops(legs)

	splits = recorded.Splits{Msec: msec, Practice: p.mistakes(legs, sections), Along: []recorded.Gap{{}}}
	for first := 0; first < len(legs); {
		end := first + 1
		for end < len(legs) && legs[end].section == legs[first].section {
			end++
		}
		splits.Sections, first = append(splits.Sections, p.split(sections[legs[first].section].Name, legs[first:end])), end
	}
	for _, l := range legs {
		splits.Along = append(splits.Along, recorded.Gap{Seconds: math.Round(p.time(0, l.to)) / 1000, Behind: math.Round(p.time(0, l.to)-p.time(1, l.to)) / 1000})
	}
	splits.Times = p.clock(p.anchors[len(p.anchors)-1])
	splits.Difference = splits.Times[0] - splits.Times[1]
	return splits, shared
}

// time returns a run's milliseconds at an anchor, and clock both runs' whole frames.
func (p *pair) time(run int, at anchor) float64 { return between(p.tracks[run].msec, at[run]) }

func (p *pair) clock(at anchor) [2]int {
	return [2]int{int(math.Round(p.time(0, at) / p.msec)), int(math.Round(p.time(1, at) / p.msec))}
}

// legs are about half a hop long, so that the swing of a strafe is no longer line, and end where a section does.
func (p *pair) legs(sections []objectives.Section) (legs []leg) {
	const anchorsInALeg = 4
	from, count, section := anchor{}, 0, 0
	add := func(to anchor) {
		legs = append(legs, leg{from, to, section, account(p.tracks[0].part(from[0], to[0]), p.tracks[1].part(from[1], to[1]), p.world)})
		from, count = to, 0
	}
	end := func() float64 { return float64(sections[section].End() - p.tracks[p.lead].Start - 1) }
	for i, at := range p.anchors[1:] {
		before := p.anchors[i]
		if end() < at[p.lead] && areClose(before, at) {
			share := (end() - before[p.lead]) / (at[p.lead] - before[p.lead])
			add(anchor{before[0] + share*(at[0]-before[0]), before[1] + share*(at[1]-before[1])})
			section++
		} else if count > 0 && !areClose(before, at) {
			add(before)
		}
		if count++; count == anchorsInALeg || end() <= at[p.lead] || !areClose(before, at) {
			add(at)
		}
		for section+1 < len(sections) && end() <= at[p.lead] {
			section++
		}
	}
	return legs
}

// areClose reports whether nothing much can have happened between two anchors.
func areClose(a, b anchor) bool {
	const frames = 40
	return max(b[0]-a[0], b[1]-a[1]) < frames
}

func (p *pair) split(name string, legs []leg) recorded.Split {
	from, to := legs[0].from, legs[len(legs)-1].to
	s := recorded.Split{Name: name, Cause: recorded.Even, To: p.tracks[p.lead].place(to[p.lead])}
	var all ledger
	for _, l := range legs {
		all.add(l.ledger, 1)
	}
	for run, t := range p.tracks {
		s.Frames[run], s.Ends[run] = p.clock(to)[run]-p.clock(from)[run], t.Start+1+int(math.Round(to[run]))
		s.Speeds[run] = math.Round(t.part(from[run], to[run]).meanSpeed())
	}
	if s.Difference, s.Losses = s.Frames[0]-s.Frames[1], all.list(p.msec); s.Difference != 0 {
		s.Cause = delays[all.greatest(float64(s.Difference))]
	}
	return s
}

// list returns the causes that amount to anything, in tenths of a frame, the costliest first.
func (l *ledger) list(frameMsec float64) []recorded.TimeLoss {
	losses := []recorded.TimeLoss{}
	for c, msec := range l {
		if frames := math.Round(10*msec/frameMsec) / 10; frames != 0 {
			losses = append(losses, recorded.TimeLoss{Cause: delays[c], Frames: frames})
		}
	}
	slices.SortStableFunc(losses, func(a, b recorded.TimeLoss) int { return cmp.Compare(b.Frames, a.Frames) })
	return losses
}

// mistakes joins the legs in a row in which the first run loses to one cause.
func (p *pair) mistakes(legs []leg, sections []objectives.Section) []recorded.Mistake {
	const most, leastMsec = 5, 20
	var joined []leg
	for _, l := range legs {
		last := len(joined) - 1
		switch {
		case l.total() <= 0:
		case last >= 0 && joined[last].to == l.from && joined[last].section == l.section && joined[last].greatest(1) == l.greatest(1):
			joined[last].to = l.to
			joined[last].add(l.ledger, 1)
		default:
			joined = append(joined, l)
		}
	}
	slices.SortStableFunc(joined, func(a, b leg) int { return cmp.Compare(b.total(), a.total()) })
	mistakes, own := []recorded.Mistake{}, p.tracks[0]
	for _, l := range joined[:min(len(joined), most)] {
		if l.total() >= leastMsec {
			mistakes = append(mistakes, recorded.Mistake{
				Section: sections[l.section].Name, TimeLoss: recorded.TimeLoss{Cause: delays[l.greatest(1)], Frames: math.Round(l.total() / p.msec)},
				At: own.place(l.from[0]), Seconds: math.Round(p.time(0, l.from)) / 1000, Until: math.Round(p.time(0, l.to)) / 1000, From: own.firmGround(int(l.from[0])),
			})
		}
	}
	return mistakes
}

// Alone returns a run's sections, with what its falls, its stops and the speed that it gives away cost in each.
func Alone(run Run, msec int) []recorded.Section {
	t, all := newTrack(run), []recorded.Section{}
	top := float64(run.Settings.Player().RunSpeed)
	for _, s := range t.sections() {
		var l ledger
		t.within(float64(s.FirstFrame-t.Start-1), float64(s.End()-t.Start-1), func(frame int, msec float64) {
			switch own, speed := &t.paces[frame], t.speed(frame); {
			case own.fallen:
				l[fall] += msec
			case own.own == stop || own.own == extraHop:
				l[own.own] += msec * max(1-speed/top, 0)
			default:
				// Only another run can tell weak strafes from those that aim at a landing.
				owed := own.debt
				owed[weakStrafes] = 0
				lost := msec * (1 - speed/max(math.Sqrt(speed*speed+owed.total()), 1))
				for c := 0; c < len(owed) && owed.total() > 0; c++ {
					l[c] += lost * float64(owed[c]) / owed.total()
				}
			}
		})
		section := recorded.Section{Name: s.Name, Frames: s.Frames, Seconds: s.Seconds, Cause: recorded.Even, Losses: l.list(float64(msec)), To: s.To}
		if l[l.greatest(1)] >= float64(msec) {
			section.Cause = delays[l.greatest(1)]
		}
		all = append(all, section)
	}
	return all
}
