package overbounce

import (
	"cmp"
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search/internal/pool"
)

// Pair is two level floors of a map, with a drop from one to the other that
// overbounced on the exact step.
type Pair struct {
	Bounce
	// Upper and Lower are the bounds of the floors' surfaces.
	Upper physics.Box `json:"upper"`
	Lower physics.Box `json:"lower"`
	// A player at the origin From with this Velocity, who holds no key but for
	// the jump, lands at the origin To.
	From     physics.Vec3 `json:"from"`
	Velocity physics.Vec3 `json:"velocity"`
	To       physics.Vec3 `json:"to"`
}

// Pairs finds the floors that overbounce from one another, for take-offs at up
// to a speed, highest first. Once ctx ends it skips the rest.
func (r Rules) Pairs(ctx context.Context, m *q3.Map, speed float64, workers int, meter *pool.Meter) (List[Pair], error) {
	list, floors := List[Pair]{Items: []Pair{}}, findFloors(m)
	if len(floors) == 0 {
		return list, nil
	}
	var curves []*curve
	for _, way := range ways {
		curves = append(curves, r.curve(way, floors[len(floors)-1].height()-floors[0].height()))
	}
	scouts := make([]scout, len(floors))
	meter.Expect(len(floors))
	err := pool.Run(workers, len(floors), func(_, index int) error {
		s := &scouts[index]
		*s = scout{m: m, sim: q3.NewSim(r.Settings, &m.World), upper: floors[index], speed: speed}
		for _, s.curve = range curves {
			s.survey(ctx, floors[:index])
		}
		meter.Finish(1)
		return nil
	})
	for _, s := range slices.Backward(scouts) {
		list.Items, list.Simulated = append(list.Items, s.Items...), list.Simulated+s.Simulated
	}
	return list, err
}

// scout tries the drops from one floor.
type scout struct {
	*curve
	List[Pair]
	m     *q3.Map
	sim   *q3.Sim
	upper *floor
	speed float64
}

// takeOff is one try.
type takeOff struct{ origin, velocity physics.Vec3 }

const (
	// drift is more than a fall's rounding changes with the height of its floor.
	drift = 0.05
	// pairPieces limits the work on a pair of floors that no drop connects.
	pairPieces = 60_000
	leastTries = 8
	// slowest gets off a ledge before friction stops it.
	slowest = 60
)

func (s *scout) survey(ctx context.Context, below []*floor) {
	level, pieces := s.upper.height(), 0
	for _, lower := range slices.Backward(below) {
		if lower.height() != level {
			level = lower.height()
			_, pieces = s.near(s.Rest(s.upper.height()-level), drift)
		}
		seconds := float64(pieces) * float64(s.Msec) / 1000 / float64(s.pieces())
		if pieces == 0 || s.upper.gap(lower.bounds) > s.speed*seconds+4*q3.HalfWidth || ctx.Err() != nil {
			continue
		}
		tries := s.takeOffs(lower, seconds)
		count := min(len(tries), max(pairPieces/pieces, leastTries))
		for i := 0; i < count && ctx.Err() == nil; i++ {
			if pair, ok := s.try(tries[i*len(tries)/count], lower); ok {
				s.Items = append(s.Items, pair)
				break
			}
		}
	}
}

// takeOffs aims from each ledge at a few spots of the lower floor, and straight
// out. The slowest come first.
func (s *scout) takeOffs(lower *floor, seconds float64) []takeOff {
	const spotsPerLedge = 6
	var tries []takeOff
	var aims []physics.Vec3
	for _, l := range s.upper.ledges {
		aims = aims[:0]
		for _, spot := range lower.spots {
			way := spot.Sub(l.origin)
			if way.Z = 0; way.Dot(l.out) > 0 && way.Horizontal() <= s.speed*seconds+2*q3.HalfWidth {
				aims = append(aims, way.Scale(float32(1/seconds)))
			}
		}
		picked := min(len(aims), spotsPerLedge)
		for i := range picked {
			aims[i] = aims[i*len(aims)/picked]
		}
		aims = aims[:picked]
		if lower.gap(physics.Box{Min: l.origin, Max: l.origin}) <= s.speed*seconds+2*q3.HalfWidth {
			aims = append(aims, l.out.Scale(slowest/4), l.out.Scale(slowest), l.out.Scale(float32(s.speed)))
		}
		for _, v := range aims {
			v = v.Scale(float32(min(1, s.speed/max(v.Horizontal(), 1))))
			// Cutting the fractions off keeps a whole velocity within the speed.
			v = physics.Vec3{X: float32(int(v.X)), Y: float32(int(v.Y))}
			tries = append(tries, takeOff{physics.Vec3{X: l.origin.X, Y: l.origin.Y, Z: s.Rest(s.upper.height())}, v})
		}
	}
	slices.SortStableFunc(tries, func(a, b takeOff) int { return cmp.Compare(a.velocity.Dot(a.velocity), b.velocity.Dot(b.velocity)) })
	return tries
}

// try plays a take-off up to its first landing.
func (s *scout) try(t takeOff, lower *floor) (Pair, bool) {
	p, flown := q3.Player{Origin: t.origin, Velocity: t.velocity}, 0
	for piece := 0; flown == 0 || !p.OnGround; piece++ {
		in := s.idle(piece)
		if piece == 0 && s.way == Jump {
			in.Up = q3.MaxMove
		}
		if !p.OnGround && piece > 0 || in.Up > 0 {
			flown++
		}
		s.sim.Step(&p, in)
		s.Simulated++
		stopped := p.OnGround && p.Velocity == physics.Vec3{}
		if stopped || float64(p.Origin.Z) < lower.height() || piece > len(s.rise)+maxWalk {
			return Pair{}, false
		}
	}
	end := float64(p.Origin.Z) - lower.height() - q3.RestHeight
	landed := p.Velocity.Z < 0 && end > -doubt && end < Window+doubt && probe(s.m, p.Origin).Normal.Z == 1
	if !landed || lower.gap(physics.Box{Min: p.Origin, Max: p.Origin}) > 1.5*q3.HalfWidth || !s.m.Playable(p.Origin) {
		return Pair{}, false
	}
	bounce := s.newBounce(s.way, s.upper.height()-lower.height(), lower.height(), p, flown)
	return Pair{bounce, s.upper.bounds, lower.bounds, t.origin, t.velocity, p.Origin}, true
}

// maxWalk is how many pieces a player may take to slide off a ledge.
const maxWalk = 64
