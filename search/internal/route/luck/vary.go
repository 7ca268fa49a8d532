package luck

import (
	"math/rand/v2"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// shortcuts returns the patches that do without a step, or without its stop.
func (m *mender) shortcuts(k int) (patches []patch) {
	if k >= len(m.way) {
		return nil
	}
	old := m.way[k:len(m.costs)]
	for skipped := 1; skipped < len(old); skipped++ {
		// What follows must be seen to work, unless it begins afresh.
		if steps := slices.Clone(old[skipped:]); len(steps) > 1 || steps[0].Rests || steps[0].Arrives {
			steps[0].follow(&m.fronts[k][0])
			patches = append(patches, patch{first: k, steps: steps})
		}
	}
	if old[0].Rests {
		steps := slices.Clone(old)
		steps[0].Rests = false
		patches = append(patches, patch{first: k, steps: steps})
	}
	if old[0].Rests && !old[0].Brief {
		steps := slices.Clone(old)
		steps[0].Brief = true
		patches = append(patches, patch{first: k, steps: steps})
	}
	if old[0].Timing == pilot.OffWheel && m.fronts[k][0].Landed() {
		for _, style := range [...]pilot.Style{pilot.Overshoot, pilot.Brake} {
			steps := slices.Clone(old)
			steps[0].Timing, steps[0].Rests, steps[0].Style = pilot.OnWheel, false, style
			patches = append(patches, patch{first: k, steps: steps})
		}
	}
	return patches
}

// follow makes a step one that can begin at a stop.
func (s *Step) follow(at *pilot.Stop) {
	if s.Timing == pilot.OnWheel && !at.Landed() {
		const usualHop = 150
		way := s.Point(0).Sub(at.At())
		s.Timing, s.Brink = pilot.OffWheel, at.At().AddScaled(max(way.Length()-usualHop, tuned.Near), way.Unit())
	}
}

// variations returns some patches that change a step, or those just before it.
func (m *mender) variations(k, round int) []patch {
	patches := make([]patch, tuned.Variations)
	dice := rand.New(rand.NewPCG(m.Seed, uint64(k<<16+round)))
	for i := range patches {
		if i%tuned.FallbackShare == 0 && m.way[k].Timing == pilot.OnWheel {
			patches[i] = m.fallback(k, dice)
			continue
		}
		first := m.lookBack(k, min(dice.IntN(tuned.LookBack+1), dice.IntN(tuned.LookBack+2)))
		steps := slices.Clone(m.way[first:len(m.costs)])
		for n := range k - first + 1 {
			for more := n == 0 || dice.IntN(3) == 0; more; more = dice.IntN(3) == 0 {
				m.Players[0].vary(&steps[n], &m.fronts[first+n][0], dice)
			}
		}
		patches[i] = patch{first: first, steps: steps}
	}
	return patches
}

// fallback returns a patch by which runs as slow as one that is lost let the landing pass, and take a run-up.
func (m *mender) fallback(k int, dice *rand.Rand) patch {
	const margin = 12
	lost, steps := m.costs[k].lost, slices.Clone(m.way[k:len(m.costs)])
	from, other := &m.fronts[k][lost[dice.IntN(len(lost))]], steps[0]
	m.Players[0].lookFrom(from)
	if m.Players[0].takeRunUp(&other, from.Rest(), dice); other.Otherwise != nil && dice.IntN(2) == 0 {
		other.Move = *other.Otherwise
	}
	steps[0].LeastSpeed, steps[0].Otherwise = max(from.LevelVelocity().Length()+margin*dice.Float32(), steps[0].LeastSpeed), &other.Move
	return patch{first: k, steps: steps}
}

// takeRunUp turns a hop from about some stop into a jump from a run, most often after a stop.
func (p *Player) takeRunUp(s *Step, from physics.Vec3, dice *rand.Rand) {
	const longest, inside, usualJump = 120, 6, 150
	at := geom.Level(from)
	way := s.Point(0).Sub(at)
	along := way.Unit()
	behind, ahead := p.floorAlong(from, along.Scale(-1).At(0), longest), p.floorAlong(from, along.At(0), longest)
	s.Timing, s.Rests, s.Style, s.MostSpeed = pilot.OffWheel, dice.IntN(4) > 0, pilot.Brake, 0
	s.Spot, s.Brink = at.AddScaled(-(behind-inside)*(1+dice.Float32())/2, along), at.AddScaled(max(ahead-3*inside*dice.Float32(), 1), along)
	if dice.IntN(2) == 0 {
		s.Brink = at.AddScaled(min(max(way.Length()-usualJump*dice.Float32()-usualJump/3, 1), ahead), along)
	}
	if p.Standup && !s.Duck {
		s.Duck, s.Target.Z = true, s.Target.Z-cs16.DuckDrop
	}
}

// vary changes one thing in a step that begins at about some stop.
func (p *Player) vary(s *Step, from *pilot.Stop, dice *rand.Rand) {
	const finest, widest, speedScatter = 2, 20, 25
	scatter := finest + (widest-finest)*dice.Float32()*dice.Float32()
	stray := func() float32 { return scatter * float32(dice.NormFloat64()) }
	along := s.Point(0).Sub(from.At()).Unit()
	switch choice := dice.IntN(16); {
	case s.Action == pilot.Run && choice < 10:
		s.Brink = s.Brink.AddScaled(1, geom.XY{X: stray(), Y: stray()})
	case s.Climbs != 0:
		s.Level += stray()
	case (s.Action == pilot.Hold || s.Action == pilot.Kick) && choice < 5:
		s.Yaw += geom.Heading(stray() / 40).Angle()
	case s.Timing == pilot.Chosen && choice < 8:
		s.Wait = uint16(max(float32(s.Wait)*(1+stray()/40), 1))
	case choice < 2:
		s.Style = pilot.Style(dice.IntN(int(pilot.CurveRight) + 1))
	case choice == 2 && p.Standup:
		s.Target.Z += cs16.DuckDrop * float32(2*num.Bit(s.Duck)-1)
		s.Duck = !s.Duck
	case choice == 3 && s.MostSpeed > 0:
		s.MostSpeed = 0
	case choice == 3 || choice == 4:
		s.MostSpeed = p.TakeOffLimit() - speedScatter*dice.Float32()
	case choice == 5 && s.Timing == pilot.OffWheel:
		s.Veers, s.Brief = !s.Veers, false
	case choice == 6 && s.Brief:
		s.Brief = false
	case choice < 9 && s.Timing == pilot.OffWheel:
		s.Brink, s.Spot = s.Brink.AddScaled(stray()/2, along), s.Spot.AddScaled(1, geom.XY{X: stray(), Y: stray()})
	case choice == 5:
		p.lookFrom(from)
		p.takeRunUp(s, from.Rest(), dice)
		s.LeastSpeed, s.Otherwise = 0, nil
	case choice > 12 && s.Corners.Count > 0:
		corner := &s.Corners.At[dice.IntN(int(s.Corners.Count))]
		*corner = corner.AddScaled(1, geom.XY{X: stray(), Y: stray()})
	case choice == 9:
		p.lookFrom(from)
		s.Target = p.inward(s.Target, tuned.MostRoom)
	default:
		s.Target = s.Target.Add(physics.Vec3{X: stray(), Y: stray()})
	}
}
