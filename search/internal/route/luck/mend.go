package luck

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/pool"
	"gonum.org/v1/gonum/floats"
)

// A spread is too small to meet a risk of one in a hundred, and the search takes a step before it knows the next. So a larger
// crowd goes along the way, and around each step tries changes that lose fewer runs or save time.

// Mending says how.
type Mending struct {
	// Price is the frames that a lost run costs.
	Price float64
	// Runs counts the crowd, and Rounds the tries at a step that loses them all.
	Runs, Rounds int
	// Detours counts the times that it would Search for another way round such a step. If it is Thorough, any stretch has one.
	Detours  int
	Thorough bool
	Search   Search
	Seed     uint64
}

// mender is a way, and how a crowd begins each of its latest steps.
type mender struct {
	*Team
	Mending
	way    Way
	fronts [][]pilot.Stop
	// costs holds what the crowd made of each step that has been played.
	costs []costs
	// deals counts the times that the crowd has been dealt new luck.
	deals uint64
	// settled counts the steps that will change no more.
	settled int
}

// costs is what a step has cost a crowd, in frames.
type costs struct {
	// each is that of a run. One that is lost has the mean of the others, and the price.
	each []float64
	lost []int
	// total prices the lost by the logarithm, since the chances of the steps multiply.
	total float64
}

// Mend returns a way that is likelier to work, or simpler. It tells of each share of the work that is done.
func (t *Team) Mend(ctx context.Context, way Way, how Mending, tell func(share float64)) Way {
	m := &mender{Team: t, Mending: how, way: slices.Clone(way), fronts: [][]pilot.Stop{slices.Repeat([]pilot.Stop{t.Start}, how.Runs)}}
	// The way goes back over what it has changed. Places on it are counted from its end, which that leaves as it is.
	farthest, searched, returns := len(way)+1, len(way), 0
	for k := 0; k < len(m.way) && ctx.Err() == nil; k++ {
		left := len(m.way) - k
		if left < farthest {
			farthest, returns = left, 0
			m.settle(k - tuned.LongestDetour)
			tell(1 - float64(left)/float64(len(way)))
		}
		if k > 0 && m.loss(k-1) == 1 {
			// No run is left to mend the rest with.
			break
		}
		if m.improve(k); k >= len(m.way) || returns == 1+(tuned.MostReturnsToMend-1)*num.Bit(how.Thorough) {
			continue
		}
		tries := int(float64(m.Detours) * min(m.loss(k), tuned.MostMended))
		if how.Thorough && left <= searched-tuned.DetourStride {
			tries, searched = tries+1, left
		}
		if back, changed := m.goRound(k, tries); changed {
			k, returns = back-1, returns+1
		} else if back = m.worstBefore(k); back < k && returns == 0 {
			k, returns = back-1, returns+1
		}
	}
	if ctx.Err() == nil {
		m.settle(len(m.way))
	}
	return m.way
}

// improve does without the kth step if it can, or else varies it for as long as it loses runs.
func (m *mender) improve(k int) {
	for m.playUntil(k + 1 + tuned.LookAhead); m.adopt(k, m.shortcuts(k)) && k < len(m.way); {
		m.playUntil(k + 1 + tuned.LookAhead)
	}
	for round, idle := 0, 0; k < len(m.way) && m.isWorth(k, round, idle); round++ {
		if idle++; m.adopt(k, m.variations(k, round)) {
			idle = 0
			m.dealAgain(k)
		}
	}
}

func (m *mender) loss(k int) float64 { return float64(len(m.costs[k].lost)) / float64(m.Runs) }

// worstBefore returns a step that the changes around the kth have left worse than that, or else k.
func (m *mender) worstBefore(k int) int {
	for j := m.lookBack(k, tuned.LookBack); j < k; j++ {
		if m.loss(j) > m.loss(k)+tuned.Worsened {
			return j
		}
	}
	return k
}

// lookBack returns the first step that may change, of some before the kth.
func (m *mender) lookBack(k, steps int) int { return max(k-steps, m.settled) }

// dealAgain plays the steps around the kth with new luck. A change that has been picked for doing well on
// the old would seem better than it is, and keep out others.
func (m *mender) dealAgain(k int) {
	first, end := m.lookBack(k, tuned.LookBack), len(m.costs)
	m.deals, m.fronts, m.costs = m.deals+1, m.fronts[:first+1], m.costs[:first]
	m.playUntil(end)
}

// settle notes what the crowd has made of the steps before some end. A hop gets a fallback for runs that are slower than any of these.
func (m *mender) settle(end int) {
	for ; m.settled < min(end, len(m.costs)); m.settled++ {
		k, s := m.settled, &m.way[m.settled]
		var mean physics.Vec3
		for i := range m.fronts[k+1] {
			mean = mean.AddScaled(1/float32(m.Runs), m.fronts[k+1][i].Rest())
		}
		if geom.Abs(mean.Z-s.End.Z) < 1 {
			s.End = mean
		}
		if s.Otherwise == nil && isHop(&s.Move) {
			m.provide(k)
		}
		m.fronts[k] = nil
	}
}

// provide gives a hop a fallback, if one is found that works for the slowest of the crowd.
func (m *mender) provide(k int) {
	const tries, margin = 3, 8
	s, p, dice := &m.way[k], m.Players[0], rand.New(rand.NewPCG(m.Seed, uint64(k)))
	slowest := slices.MinFunc(m.fronts[k], func(a, b pilot.Stop) int { return cmp.Compare(a.LevelVelocity().Length(), b.LevelVelocity().Length()) })
	least := min(slowest.LevelVelocity().Length()-margin, tuned.Stumbling*p.Top)
	for try := 0; try < tries && least > p.Top/4; try++ {
		other, at := *s, slowest
		p.lookFrom(&slowest)
		if p.takeRunUp(&other, slowest.Rest(), dice); p.play(&at, &other, &p.Harsh, Slip{Haste: 1, Slump: 1}) {
			s.LeastSpeed, s.Otherwise = least, &other.Move
			return
		}
	}
}

// isWorth reports whether a step loses enough runs for another round, after some of which the last were idle.
func (m *mender) isWorth(k, round, idle int) bool {
	rounds := float64(m.Rounds) * min(m.loss(k), tuned.MostMended)
	return float64(round) < rounds && float64(idle) < rounds/2
}

// run plays one of the crowd through the nth step, and returns what that costs.
func (m *mender) run(p *Player, at *pilot.Stop, s *Step, n, i int) (cost float64, through bool) {
	began := at.Clock()
	if !p.play(at, s, &p.Harsh, Luck{Seed: evaluate.Mix(m.Seed+m.deals<<32) + uint64(i)}.slip(&p.Harsh, n)) {
		return 0, false
	}
	frames := float64(at.Clock() - began)
	if at.Clock() < began {
		// The timer has started.
		frames = float64(at.Clock())
	}
	return frames + float64(tuned.StepToll/p.Tau) + m.Price*float64(p.grazing(s, at)), true
}

// advance plays the crowd through the nth step. Others take the places of those that are lost.
func (m *mender) advance(from []pilot.Stop, s *Step, n int) (to []pilot.Stop, c costs) {
	to, c.each = slices.Clone(from), make([]float64, len(from))
	through := make([]bool, len(from))
	pool.Run(len(m.Players), len(from), func(worker, i int) { c.each[i], through[i] = m.run(m.Players[worker], &to[i], s, n, i) })
	for i := range to {
		if !through[i] {
			c.lost = append(c.lost, i)
		}
		for other := i; !through[other] && other != (i+len(to)-1)%len(to); {
			if other = (other + 1) % len(to); through[other] {
				to[i] = to[other]
			}
		}
	}
	runs, left := float64(len(from)), float64(len(from)-len(c.lost))
	mean := floats.Sum(c.each) / max(left, 1)
	for _, i := range c.lost {
		c.each[i] = mean + m.Price
	}
	if c.total = runs * (mean - m.Price*math.Log(left/runs)); left == 0 {
		c.total = runs * runs * m.Price
	}
	return to, c
}

// playUntil makes the steps before some end those that have been played.
func (m *mender) playUntil(end int) {
	if end < len(m.costs) {
		m.fronts, m.costs = m.fronts[:end+1], m.costs[:end]
	}
	for n := len(m.costs); n < min(end, len(m.way)); n++ {
		front, costs := m.advance(m.fronts[n], &m.way[n], n)
		m.fronts, m.costs = append(m.fronts, front), append(m.costs, costs)
	}
}

// patch takes the place of the steps from first on that have been played.
type patch struct {
	first int
	steps Way
	// saves is what it is guessed to, for the whole crowd.
	saves float64
	// fresh counts its steps that are new, and may have risks that are too small for a crowd to meet.
	fresh int
}

// adopt tests the most promising of some patches on the whole crowd, and reports whether it has taken it.
func (m *mender) adopt(k int, patches []patch) bool {
	if len(patches) == 0 {
		return false
	}
	lost := m.costs[k].lost
	pool.Run(len(m.Players), len(patches), func(worker, i int) { m.screen(m.Players[worker], &patches[i], lost, i) })
	best := slices.MaxFunc(patches, func(a, b patch) int { return cmp.Compare(a.saves, b.saves) })
	if best.saves <= 0 {
		return false
	}
	fronts, costs, left := slices.Clip(m.fronts[:best.first+1]), slices.Clip(m.costs[:best.first]), 0.0
	left -= float64(best.fresh*m.Runs) * m.Price * tuned.UnseenOdds
	for _, old := range m.costs[best.first:] {
		left += old.total
	}
	for n := range best.steps {
		front, cost := m.advance(fronts[best.first+n], &best.steps[n], best.first+n)
		if fronts, costs, left = append(fronts, front), append(costs, cost), left-cost.total; left <= 0 {
			return false
		}
	}
	if m.unsettles(fronts[len(fronts)-1], len(costs)) > left {
		return false
	}
	m.way, m.fronts, m.costs = slices.Concat(m.way[:best.first], best.steps, m.way[len(m.costs):]), fronts, costs
	return true
}

// unsettles returns what it should cost that a crowd begins the steps still to come, from the nth, otherwise than they were made
// for. A small change is guessed at. A large one is played on, since a patch may lose no runs merely by getting nowhere.
func (m *mender) unsettles(changed []pilot.Stop, n int) (cost float64) {
	old := m.fronts[len(m.costs)]
	for more, rest := 0, m.way[len(m.costs):]; more < len(rest); more++ {
		off := apart(old, changed)
		if off < tuned.Astray || more == tuned.LookAhead || math.IsInf(off, 1) {
			return cost + max(m.Price, float64(tuned.UnsettledPrice/m.Players[0].Tau))*float64(len(old))*tuned.UnsettledOdds*max(off-tuned.Settled, 0)
		}
		var was, is costs
		old, was = m.advance(old, &rest[more], n+more)
		changed, is = m.advance(changed, &rest[more], n+more)
		cost += is.total - was.total
	}
	return cost
}

// apart returns how far a crowd is from where it was, in the mean. One that has missed a checkpoint is infinitely far.
func apart(old, changed []pilot.Stop) float64 {
	var moved, turned physics.Vec3
	for i := range old {
		if old[i].Leg > changed[i].Leg {
			return math.Inf(1)
		}
		moved, turned = moved.Add(changed[i].Rest().Sub(old[i].Rest())), turned.Add(changed[i].Velocity.Sub(old[i].Velocity))
	}
	return float64(moved.Length()+tuned.SpeedAsPlace*turned.Length()) / float64(len(old))
}

// screen guesses what a patch saves: from some of the runs that are lost at a step, and then from some others.
func (m *mender) screen(p *Player, tried *patch, lost []int, nth int) {
	saving := func(i int) (saves float64, through bool) {
		at, losses := m.fronts[tried.first][i], 0
		for _, old := range m.costs[tried.first:] {
			saves, losses = saves+old.each[i], losses+num.Bit(slices.Contains(old.lost, i))
		}
		for n := range tried.steps {
			cost, through := m.run(p, &at, &tried.steps[n], tried.first+n, i)
			if saves -= cost; !through {
				return m.Price * float64(min(losses-1, 0)), false
			}
		}
		return saves, true
	}
	failed, total := 0, 0.0
	tried.saves = 0
	sample := min(len(lost), tuned.LostSample)
	for n := range sample {
		saves, through := saving(lost[(nth+n)%len(lost)])
		if total += saves * float64(len(lost)) / float64(sample); !through {
			failed++
		}
		// Any change saves some by chance.
		if 2*failed*m.Runs > (n+1)*(m.Runs+len(lost)) && (n > 0 || sample == 1) {
			return
		}
	}
	for n := 0; n < tuned.OtherSample && (n == 0 || total > 0); n++ {
		if i := (nth*tuned.OtherSample + n) % m.Runs; !slices.Contains(lost, i) {
			saves, _ := saving(i)
			total += saves * float64(m.Runs-len(lost)) / tuned.OtherSample
		}
	}
	tried.saves = total
}
