package search

import (
	"cmp"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/exact"
)

// starts returns the players that a route may begin with.
func (c *Course) starts(game *exact.Game) ([]plan.Start, error) {
	if c.Start != nil {
		return []plan.Start{*c.Start}, nil
	}
	if c.From != nil {
		return c.startsAt(game, c.From)
	}
	if start := c.ends.start.Feature; start != nil && !game.IsQ3() {
		if players := beside(game, start); players != nil {
			return players, nil
		}
	}
	if c.level() == nil || len(c.level().Spawns) == 0 {
		return nil, fault.BadInput("%s has no start, no start button and no spawn: give one with --from", c.Name)
	}
	for _, spawn := range c.level().Spawns {
		if players, err := c.startsAt(game, &spawn); err == nil {
			return players, nil
		}
	}
	return c.startsAt(game, &c.level().Spawns[0])
}

func (c *Course) startsAt(game *exact.Game, from *physics.Vec3) ([]plan.Start, error) {
	m := cmp.Or(c.Motion, new(Motion))
	start := plan.Start{Origin: *from, Velocity: m.Velocity, Stamina: m.Stamina, Ducked: m.Ducked}
	if m.InAir {
		return []plan.Start{start}, nil
	}
	player, err := dropToFloor(game, *from)
	if err != nil {
		return nil, fault.BadInput("the start %v %v %v %w", from.X, from.Y, from.Z, err)
	}
	if start.Origin, start.Ducked = player.Origin, player.Ducked || m.Ducked; start.Ducked && !player.Ducked {
		start.Origin.Z -= game.Body().DuckDrop()
	}
	return []plan.Start{start}, nil
}

// beside returns the players who stand around a button or a zone, in sight and within
// reach of it.
func beside(game *exact.Game, button *world.Feature) (players []plan.Start) {
	const step = 8
	reach := objectives.Place{Box: button.Bounds, Radius: server.UseReach - 1}
	area, centre := reach.Bounds(), button.Bounds.Centre()
	stride := max(step, (area.Max.X-area.Min.X)/32, (area.Max.Y-area.Min.Y)/32)
	for x := area.Min.X; x <= area.Max.X; x += stride {
		for y := area.Min.Y; y <= area.Max.Y; y += stride {
			player, err := dropToFloor(game, physics.Vec3{X: x, Y: y, Z: centre.Z + cs16.RestHeight})
			if err != nil || player.Ducked || !reach.Contains(player.Origin) || player.Origin.Z-cs16.RestHeight > centre.Z {
				continue
			}
			if button.Role == world.Trigger && button.Touches(world.Standing, player.Origin) {
				continue
			}
			var hit world.Hit
			if !game.Level.World().Sweep(world.Point, player.Origin, centre, &hit) || (objectives.Place{Box: button.Bounds, Radius: 1}).Contains(hit.End) {
				players = append(players, plan.Start{Origin: player.Origin})
			}
		}
	}
	return players
}

// dropToFloor returns a player at rest below an origin, ducked if there is no
// room to stand. Its errors complete a sentence about the origin.
func dropToFloor(game *exact.Game, origin physics.Vec3) (cs16.Player, error) {
	w, body, player := game.Level.World(), game.Body(), cs16.Player{Origin: origin, OnGround: true}
	if above := origin.Add(physics.Vec3{Z: 1}); game.IsQ3() && !w.Inside(world.Standing, above) {
		// Its players give the centre as 24 above the floor, which touches it.
		origin = above
	}
	if player.Ducked = w.Inside(world.Standing, origin); w.Inside(player.Hull(), origin) {
		return player, fault.BadInput("is inside a solid: it is the player's centre, %v above the floor and %v from any wall", body.Feet(world.Standing)+body.Clearance, body.Width()/2)
	}
	var hit world.Hit
	down := func(from physics.Vec3, by float32) bool {
		return w.Sweep(player.Hull(), from, from.Sub(physics.Vec3{Z: by}), &hit)
	}
	// A long sweep ends imprecisely, so a short one follows.
	if !down(origin, 2) && (!down(origin, 2*MaxCourseCoordinate) || !down(hit.End.Add(physics.Vec3{Z: min(1, origin.Z-hit.End.Z)}), 2)) {
		return player, fault.BadInput("has no floor below it")
	}
	if player.Origin = hit.End; !(world.Span{Level: hit.Normal.Z}).Standable() {
		return player, fault.BadInput("is above a slope that is too steep to stand on")
	}
	if raised := player.Origin.Add(physics.Vec3{Z: body.DuckDrop()}); player.Ducked && !w.Inside(world.Standing, raised) {
		player.Origin, player.Ducked = raised, false
	}
	if trigger := w.Trigger(player.Hull(), player.Origin); trigger != nil && (game.AvoidTeleports || trigger.Destination == nil) {
		return player, fault.BadInput("drops into %s, which ends a route", trigger)
	}
	for _, box := range game.Avoid {
		if body.Touching(player.Hull(), box).Contains(player.Origin) {
			return player, fault.BadInput("drops into a fail block, a place to avoid, a beam, a mover's sweep or a weapon that lies there")
		}
	}
	if w.Contents(player.Origin.Sub(physics.Vec3{Z: body.Feet(player.Hull()) - 1})).Hurts() && !game.Level.Harmless() {
		return player, fault.BadInput("drops into lava or slime")
	}
	return player, nil
}
