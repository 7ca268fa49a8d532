package terrain

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
)

// Prospect is what lies ahead of a player.
type Prospect struct {
	// Time is the cost-to-go in seconds, of which Risk is a price on what may not work.
	Time, Risk float32
	// Aim is the direction to set off in.
	Aim physics.Vec3
	// Open is the time until the next jump, and Kept that for which speed above the cap is of use.
	Open, Kept float32
	// Stairs is about how many duck taps onto high steps lie just ahead.
	Stairs float32
	// Need is the square of the speed that the way takes here, and Harm the health
	// that it costs before any is given back.
	Need, Harm float32
	// Rested says that the jump after Open needs the stamina timer run down.
	Rested bool
	// Joined says that the way ends at the goal, and Bridged that it is about to
	// cross air by means that the graph does not know.
	Joined, Bridged bool
	OnRamp          bool

	// node is where the way begins, and over the spot beneath the player.
	node, over spotID
}

func (g *Guide) prospect(at spotID) Prospect {
	w := g.ways.at(at)
	return Prospect{
		Time: w.time, Risk: w.risk, Aim: w.aim, Open: w.open, Kept: w.kept, Stairs: w.stairs, Need: w.need, Harm: w.harm,
		Rested: w.effort == rested, Joined: w.joined, Bridged: w.effort == unknown && w.open < 1, OnRamp: g.spots[at].footing == ramp, node: at, over: at,
	}
}

// Look returns the prospect from a point of rest that is not on a ramp, or false off the graph.
func (g *Guide) Look(p physics.Vec3) (Prospect, bool) { return g.look(p, false) }

// LookFromRamp is Look for a player who surfs.
func (g *Guide) LookFromRamp(p physics.Vec3) (Prospect, bool) { return g.look(p, true) }

func (g *Guide) look(p physics.Vec3, surfing bool) (Prospect, bool) {
	best, least := nowhere, float32(never)
	visit := func(id spotID, s *spot) {
		rise := p.Z - s.z
		if g.ways.at(id).time == never || s.footing == teleport || s.footing == ramp && !surfing || s.ceiling < p.Z-holdGap {
			return
		}
		if rise < -holdGap || s.footing == floor && rise < -g.pace.StepSize {
			return
		}
		if distance := s.at.Sub(geom.Level(p)).Length() + 2*geom.Abs(rise); distance < least {
			best, least = id, distance
		}
	}
	if g.around(geom.Level(p), 0, visit); least > 3*g.spacing {
		g.around(geom.Level(p), 1, visit)
	}
	if best == nowhere {
		return g.lookAcross(g.stretchAt(p), p)
	}
	ahead := g.lookNear(best, p)
	if p.Z-g.spots[best].z > 2*holdGap {
		// The player is on something that the survey left out.
		if across, ok := g.lookAcross(g.stretchAt(p), p); ok && across.Time < ahead.Time {
			return across, true
		}
	}
	return ahead, true
}

// lookNear returns the prospect from a point near a spot.
func (g *Guide) lookNear(at spotID, p physics.Vec3) Prospect {
	ahead, s := g.prospect(at), &g.spots[at]
	gained := ahead.Aim.Dot(p.Sub(s.position())) * g.slowness(s)
	ahead.Time, ahead.Open, ahead.Kept = max(ahead.Time-gained, 0), max(ahead.Open-gained, 0), max(ahead.Kept-gained, 0)
	return ahead
}

// Spot returns a number that is the same for two prospects of a guide if their ways are.
func (p *Prospect) Spot() int32 { return int32(p.node) }

// Foresee returns the prospect of a player in the air: that of the best landing in reach.
func (g *Guide) Foresee(p, velocity physics.Vec3) (Prospect, bool) {
	stretch := g.stretchAt(p)
	if stretch == nowhere {
		return Prospect{}, false
	}
	rise := max(velocity.Z, 0)
	best, found := g.lookAcross(stretch, p.Add(physics.Vec3{Z: rise * rise / (2 * g.pace.Gravity)}))
	level := geom.Level(velocity)
	arc := &Outline{tops: make([]float32, 0, 64)}
	arc.Begin(hop.Arc{Speed: level.Length(), Rise: velocity.Z})
	ledges := make([]Ledge, 0, 16)
	for _, turn := range [...]float32{0, 0.15, -0.15, 0.4, -0.4, 0.8, -0.8, math.Pi / 2, -math.Pi / 2, 2.3, -2.3, math.Pi} {
		along := level.Unit().Turn(geom.Heading(turn))
		lost := g.pace.TurnLoss(arc.Speed, level.Unit().Dot(along))
		for _, l := range g.Ledges(Prospect{over: stretch}, p, along, arc, -lost, ledges) {
			d, reaches := g.pace.Descend(arc.Arc, l.Z-p.Z, g.pace.Duck > 0)
			ahead, known := g.LookFrom(&l, geom.Level(p).AddScaled(min(max(d.Reach-lost, l.Near), l.Far), along))
			if reaches && known && geom.Abs(turn) <= g.pace.MostTurn(arc.Speed, d.Time) && l.Near <= l.Far && (!found || d.Time+ahead.Time < best.Time) {
				best, found = ahead, true
				best.Time, best.Aim, best.over = d.Time+ahead.Time, along.At(0), stretch
				best.Need -= 2*g.pace.Gravity*(p.Z-l.Z) + g.pace.Gain*d.Time
			}
		}
	}
	return best, found
}

// Waypoint is a spot on a guide's way with the time from it, or a corner in the air.
type Waypoint struct {
	At    physics.Vec3
	Ahead Prospect
	InAir bool
	// Back says that the corner is a turn back. Its height is that of the landing.
	Back bool
	// Low says that there is no room to stand, and Crawl that only a duck on the ground gets a player there.
	Low, Crawl bool
	// Plain is as for a Landing.
	Plain    bool
	Teleport bool
}

// Path appends the turning points of the way from a prospect, until it is that
// long or comes to a teleport.
func (g *Guide) Path(from Prospect, length float32, points []Waypoint) []Waypoint {
	points = append(points, g.waypoint(from.node))
	for at := from.node; length > 0 && g.spots[at].footing != teleport && g.ways.at(at).next != nowhere; at = g.ways.at(at).next {
		next, bends, height := &g.spots[g.ways.at(at).next], &g.bends[g.ways.at(at).bends], g.spots[at].z
		if bends.back {
			height = next.z
		}
		for _, corner := range bends.at[:bends.count] {
			points = append(points, Waypoint{At: corner.At(height), InAir: true, Back: bends.back})
		}
		points = append(points, g.waypoint(g.ways.at(at).next))
		length -= next.at.Sub(g.spots[at].at).Length()
	}
	return points
}

func (g *Guide) waypoint(at spotID) Waypoint {
	return Waypoint{At: g.spots[at].position(), Ahead: g.prospect(at), Low: g.spots[at].low, Crawl: g.crawls(&g.spots[at]), Plain: g.spots[at].plain(), Teleport: g.spots[at].footing == teleport}
}
