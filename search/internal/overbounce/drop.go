package overbounce

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search/bounce"
)

const (
	// neighbourReach is how far away a nearest height is looked for.
	neighbourReach = 256
	mostMsecs      = 4
)

// Drop examines one height, for a landing at a horizontal speed.
func (r Fall) Drop(height, speed float64) bounce.Drop {
	drop := bounce.Drop{Verdicts: make([]bounce.Verdict, 2*len(ways)), Alternatives: []bounce.Alternatives{}}
	var curves []*curve
	for i, way := range ways {
		c := r.curve(way, height+neighbourReach+1)
		curves = append(curves, c)
		drop.Verdicts[i], drop.Verdicts[len(ways)+i] = c.verdict(height), c.stickyVerdict(height)
		if !drop.Verdicts[i].Works {
			heights := neighbours(height, func(h float64) bool { return c.verdict(h).Works })
			drop.Alternatives = append(drop.Alternatives, bounce.Alternatives{Way: way, Heights: heights, Msec: r.msecs(way, height)})
		}
	}
	for i := range drop.Verdicts {
		if v := &drop.Verdicts[i]; v.Works {
			v.Outcomes = r.outcomes(curves[i%len(ways)].fallOf(v), speed)
		}
	}
	safeFrom := func(verdictAt func(*curve, float64) bounce.Verdict) bounce.Neighbours {
		return neighbours(height, func(h float64) bool {
			return !slices.ContainsFunc(curves, func(c *curve) bool { return c.verdict(h).Works || verdictAt(c, h).Works })
		})
	}
	drop.Safe, drop.SafeSticky = safeFrom((*curve).verdict), safeFrom((*curve).stickyVerdict)
	return drop
}

func (c *curve) verdict(height float64) bounce.Verdict {
	if b, ok := c.confirm(height); ok {
		return bounce.Verdict{Way: c.way, Works: true, Bounce: &b.Bounce}
	}
	return bounce.Verdict{Way: c.way}
}

// fallOf plays the fall of a verdict that works.
func (c curve) fallOf(v *bounce.Verdict) fall {
	if v.Sticky {
		c.Offset = (v.Offsets[0] + v.Offsets[1]) / 2
	}
	f, _ := c.confirm(v.Bounce.Height)
	return f
}

// stickyVerdict finds the widest range of resting offsets that work.
func (c *curve) stickyVerdict(height float64) bounce.Verdict {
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
	v := bounce.Verdict{Way: c.way}
	if high > low {
		v = sticky.verdict(height)
	}
	if v.Sticky = true; v.Works {
		v.Offsets = []float64{low, high}
	}
	return v
}

func neighbours(height float64, wanted func(float64) bool) bounce.Neighbours {
	nearest := func(from float64, step int) int {
		for h, n := int(from)+step, 0; h > 0 && n < neighbourReach; h, n = h+step, n+1 {
			if wanted(float64(h)) {
				return h
			}
		}
		return 0
	}
	return bounce.Neighbours{Below: nearest(math.Ceil(height), -1), Above: nearest(math.Floor(height), 1)}
}

func (r Fall) msecs(way bounce.Way, height float64) []int {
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
func (r Fall) outcomes(b fall, speed float64) []bounce.Outcome {
	var list []bounce.Outcome
	add := func(o bounce.Outcome) {
		if !slices.Contains(list, o) {
			list = append(list, o)
		}
	}
	for _, key := range []bounce.Key{bounce.NoKey, bounce.Forward, bounce.Back, bounce.JumpKey} {
		add(r.outcome(b, speed, key))
	}
	add(r.outcome(b, 0, bounce.NoKey))
	var wiped, diagonal bounce.Outcome
	for s := 1.0; s <= 2*float64(r.Settings.Speed); s++ {
		if o := r.outcome(b, s, bounce.NoKey); o.Kind == bounce.Cancelled {
			wiped = o
		}
		if o := r.outcome(b, s, bounce.Back); o.Kind == bounce.Diagonal && o.Horizontal*o.Vertical > diagonal.Horizontal*diagonal.Vertical {
			diagonal = o
		}
	}
	for _, o := range []bounce.Outcome{diagonal, wiped} {
		if o.Kind != "" {
			add(o)
		}
	}
	return list
}

func (r Fall) outcome(b fall, speed float64, key bounce.Key) bounce.Outcome {
	// A bounce is diagonal unless one part is this many times the other.
	const dominance = 5
	v := r.after(b, speed, pressing(key))
	o := bounce.Outcome{Speed: speed, Key: key, Kind: bounce.Diagonal, Horizontal: v.Horizontal(), Vertical: float64(v.Z)}
	// Friction can leave nothing of the fall, and a jump overwrites it. Either
	// way its speed then makes no difference, however great it is.
	b.landed.Velocity.Z -= 100 * float32(speed+q3.JumpSpeed)
	switch {
	case v == r.after(b, speed, pressing(key)):
		o.Kind = bounce.Cancelled
	case o.Vertical > dominance*o.Horizontal:
		o.Kind = bounce.Vertical
	case o.Horizontal > dominance*o.Vertical:
		o.Kind = bounce.Horizontal
	}
	return o
}

func pressing(k bounce.Key) physics.Input {
	switch k {
	case bounce.Forward:
		return physics.Input{Forward: q3.MaxMove}
	case bounce.Back:
		return physics.Input{Forward: -q3.MaxMove}
	case bounce.JumpKey:
		return physics.Input{Up: q3.MaxMove}
	default:
		return physics.Input{}
	}
}
