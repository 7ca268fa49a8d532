package overbounce

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/q3"
)

const (
	// neighbourReach is how far away a nearest height is looked for.
	neighbourReach = 256
	mostMsecs      = 4
)

// Drop examines one height, for a landing at a horizontal speed.
func (r Rules) Drop(height, speed float64) Drop {
	drop := Drop{Verdicts: make([]Verdict, 2*len(ways)), Alternatives: []Alternatives{}}
	var curves []*curve
	for i, way := range ways {
		c := r.curve(way, height+neighbourReach+1)
		curves = append(curves, c)
		drop.Verdicts[i], drop.Verdicts[len(ways)+i] = c.verdict(height), c.stickyVerdict(height)
		if !drop.Verdicts[i].Works {
			heights := neighbours(height, func(h float64) bool { return c.verdict(h).Works })
			drop.Alternatives = append(drop.Alternatives, Alternatives{Way: way, Heights: heights, Msec: r.msecs(way, height)})
		}
	}
	for i := range drop.Verdicts {
		if v := &drop.Verdicts[i]; v.Works {
			v.Outcomes = r.outcomes(curves[i%len(ways)].fallOf(v), speed)
		}
	}
	safeFrom := func(verdictAt func(*curve, float64) Verdict) Neighbours {
		return neighbours(height, func(h float64) bool {
			return !slices.ContainsFunc(curves, func(c *curve) bool { return c.verdict(h).Works || verdictAt(c, h).Works })
		})
	}
	drop.Safe, drop.SafeSticky = safeFrom((*curve).verdict), safeFrom((*curve).stickyVerdict)
	return drop
}

func (c *curve) verdict(height float64) Verdict {
	if b, ok := c.confirm(height); ok {
		return Verdict{Way: c.way, Works: true, Bounce: &b.Bounce}
	}
	return Verdict{Way: c.way}
}

// fallOf plays the fall of a verdict that works.
func (c curve) fallOf(v *Verdict) fall {
	if v.Sticky {
		c.Offset = (v.Offsets[0] + v.Offsets[1]) / 2
	}
	f, _ := c.confirm(v.Bounce.Height)
	return f
}

// stickyVerdict finds the widest range of resting offsets that work.
func (c *curve) stickyVerdict(height float64) Verdict {
	sticky := *c
	sticky.Offset = 0
	ends, _ := c.near(sticky.Rest(height), Window)
	var low, high, from, to float64
	for _, end := range ends {
		// Pieces end lower and lower, so their ranges come in rising order.
		if -end > to {
			from = -end
		}
		if to = min(Window-end, Window); to-from > high-low {
			low, high = from, to
		}
		to = max(to, 0)
	}
	sticky.Offset = (low + high) / 2
	v := Verdict{Way: c.way}
	if high > low {
		v = sticky.verdict(height)
	}
	if v.Sticky = true; v.Works {
		v.Offsets = []float64{low, high}
	}
	return v
}

func neighbours(height float64, wanted func(float64) bool) Neighbours {
	nearest := func(from float64, step int) int {
		for h, n := int(from)+step, 0; h > 0 && n < neighbourReach; h, n = h+step, n+1 {
			if wanted(float64(h)) {
				return h
			}
		}
		return 0
	}
	return Neighbours{Below: nearest(math.Ceil(height), -1), Above: nearest(math.Floor(height), 1)}
}

func (r Rules) msecs(way Way, height float64) []int {
	found, other := []int{}, r
	for other.Msec = 1; other.Msec <= q3.MaxPiece; other.Msec++ {
		if other.curve(way, height).verdict(height).Works {
			found = append(found, int(other.Msec))
		}
	}
	away := func(msec int) int { return max(msec-int(r.Msec), int(r.Msec)-msec) }
	slices.SortStableFunc(found, func(a, b int) int { return cmp.Compare(away(a), away(b)) })
	return found[:min(len(found), mostMsecs)]
}

// outcomes tries each key at the given speed, and adds a landing at rest, the
// fastest that friction cancels, and the most diagonal.
func (r Rules) outcomes(b fall, speed float64) []Outcome {
	var list []Outcome
	add := func(o Outcome) {
		if !slices.Contains(list, o) {
			list = append(list, o)
		}
	}
	for _, key := range []Key{NoKey, Forward, Back, JumpKey} {
		add(r.outcome(b, speed, key))
	}
	add(r.outcome(b, 0, NoKey))
	var wiped, diagonal Outcome
	for s := 1.0; s <= 2*float64(r.Settings.Speed); s++ {
		if o := r.outcome(b, s, NoKey); o.Kind == Cancelled {
			wiped = o
		}
		if o := r.outcome(b, s, Back); o.Kind == Diagonal && o.Horizontal*o.Vertical > diagonal.Horizontal*diagonal.Vertical {
			diagonal = o
		}
	}
	for _, o := range []Outcome{diagonal, wiped} {
		if o.Kind != "" {
			add(o)
		}
	}
	return list
}

func (r Rules) outcome(b fall, speed float64, key Key) Outcome {
	// A bounce is diagonal unless one part is this many times the other.
	const dominance = 5
	v := r.after(b, speed, pressing(key))
	o := Outcome{Speed: speed, Key: key, Kind: Diagonal, Horizontal: v.Horizontal(), Vertical: float64(v.Z)}
	// Friction can leave nothing of the fall, and a jump overwrites it. Either
	// way its speed then makes no difference, however great it is.
	b.landed.Velocity.Z -= 100 * float32(speed+q3.JumpSpeed)
	switch {
	case v == r.after(b, speed, pressing(key)):
		o.Kind = Cancelled
	case o.Vertical > dominance*o.Horizontal:
		o.Kind = Vertical
	case o.Horizontal > dominance*o.Vertical:
		o.Kind = Horizontal
	}
	return o
}

func pressing(k Key) physics.Input {
	switch k {
	case Forward:
		return physics.Input{Forward: q3.MaxMove}
	case Back:
		return physics.Input{Forward: -q3.MaxMove}
	case JumpKey:
		return physics.Input{Up: q3.MaxMove}
	default:
		return physics.Input{}
	}
}
