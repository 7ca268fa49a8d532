package pilot

import (
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// An early move flies the end of the last flight anew, turning toward its own target
// and braking so that a jump is not over the cap.

// approach is the wish of such a move, with the limit that holds at the landing.
func (p *Pilot) approach(from *Stop, m *Move) strafe.Wish {
	w := strafe.Wish{Toward: m.toward(&from.Runner).Unit(), Limit: strafe.Unlimited}
	if m.Action == Jump && m.Wait <= 2 {
		w.Limit = p.LandingLimit(int(m.Wait), from.Stamina, from.Ducked, tuned.GroundBrake)
	}
	return w
}

// approachFrame returns the wish of an approach's nth frame. Its limit is what can still be braked off.
func (p *Pilot) approachFrame(from *Stop, n int) strafe.Wish {
	after := max(int(from.lead)-n-1, 0)
	standing := min(max(int(from.duckAt)-n-1, 0), after)
	return strafe.Wish{
		Toward: from.incoming, Limit: p.brake[0]*float32(standing) + p.brake[1]*float32(after-standing),
		Duck: n >= int(from.duckAt), Left: float32(after) * p.Tau,
	}
}

// flyApproaches flies those of some rollouts on lanes, up to the frame that lands.
func (p *Pilot) flyApproaches(rollouts []Rollout) {
	f, frames := p.landing, 0
	var limits floats
	var onward [Lanes]xy
	for i, r := range rollouts {
		if r.Move.Early && r.From.Landed() && r.Move.Verbatim == nil {
			w := p.approach(r.From, r.Move)
			f.board(i, &r.From.approach)
			onward[i], limits[i] = w.Toward, w.Limit
			frames, p.Simulated = max(frames, int(r.From.lead)-1), p.Simulated+int64(r.From.lead-1)
		}
	}
	for n := range frames {
		for i, r := range rollouts {
			w := p.approachFrame(r.From, n)
			if n >= int(r.Move.Straight) {
				w.Toward = onward[i]
			}
			f.towardX[i], f.towardY[i] = w.Toward.X, w.Toward.Y
			f.limit[i], f.left[i], f.ducks[i] = limits[i]+w.Limit, w.Left, bit(w.Duck)
		}
		p.flyFrame(f, len(rollouts))
	}
}

// landAgain plays the approach of the move in a lane, and reports whether it lands.
func (p *Pilot) landAgain(r *rules.Runner, from *Stop, m *Move, lane int) bool {
	if !from.Landed() {
		return true
	}
	*r, p.tapeStart = from.approach, from.approach.Frame
	var t track
	if p.usesLanes {
		t = p.unpack(p.landing, lane, r, int(from.lead)-1, int(from.duckAt))
	}
	wanted := p.approach(from, m)
	for n := 0; n <= int(from.lead); n++ {
		if path := p.ahead(&t, r); path.Inputs != nil {
			if n < int(from.duckAt) {
				path = path.Cut(0, min(len(path.Inputs), int(from.duckAt)-n))
			}
			if open := p.Open(r, path); open > 0 {
				p.glide(&t, r, path.Cut(0, open))
				n += open
			}
		}
		w, before := p.approachFrame(from, n), *r
		w.Limit += wanted.Limit
		if n >= int(m.Straight) {
			w.Toward = wanted.Toward
		}
		if p.advance(&before, r, p.InAir(&before.Runner, &w)) != rules.Alive {
			return false
		}
		if r.OnGround {
			return true
		}
	}
	return false
}
