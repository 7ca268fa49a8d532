package search

import (
	"github.com/hopsolve/hopsolve/internal/base/fault"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/route"
	"github.com/hopsolve/hopsolve/search/internal/terrain"
)

// Course is a world, and where to go in it.
type Course struct {
	Name string `json:"name"`
	// Map, Blocks or both make up the world.
	Map    *plan.Map `json:"-"`
	Blocks []Block   `json:"blocks,omitempty"`
	// From is the player's origin, which drops to the floor. On a map, nil means
	// beside the start button, or else at the first spawn.
	From *physics.Vec3 `json:"from,omitempty"`
	// Start, if set, replaces From: a player who may be moving, or from Trace.StartAt any
	// moment of another run on the same server.
	Start *plan.Start `json:"-"`
	// Via are places to pass in order, on the ground or in the air.
	Via []objectives.Place `json:"via,omitempty"`
	// To is reached in the first frame that ends on the ground inside it. On a
	// map, nil means within reach of the stop button.
	To *objectives.Place `json:"to,omitempty"`
}

// Block is a box of a course.
type Block struct {
	Name string `json:"name,omitempty"`
	physics.Box
	Kind BlockKind `json:"kind"`
}

// BlockKind says what touching a block does.
type BlockKind string

// The kinds of block.
const (
	SolidBlock BlockKind = "solid"
	// BhopBlock is solid, and a route may stay on it only for the block time.
	BhopBlock BlockKind = "bhop"
	// FailBlock is not solid, and a route must not touch it.
	FailBlock BlockKind = "fail"
)

// BlockKinds lists every BlockKind.
func BlockKinds() []BlockKind { return []BlockKind{SolidBlock, BhopBlock, FailBlock} }

// Limits of a course.
const (
	MaxVia        = 32
	maxFailBlocks = 256
	// MaxCourseCoordinate keeps float32 fine enough for a plan's margins.
	MaxCourseCoordinate = 20_000
)

func (c *Course) level() *world.Map {
	if c.Map == nil {
		return nil
	}
	return c.Map.CS16
}

func (c *Course) features(role world.Role) []*world.Feature {
	if c.level() == nil {
		return nil
	}
	return c.level().With(role)
}

// boxes returns the solid blocks, or the others.
func (c *Course) boxes(solid bool) (boxes []physics.Box, kinds []BlockKind) {
	for _, block := range c.Blocks {
		if (block.Kind != FailBlock) == solid {
			boxes, kinds = append(boxes, block.Box), append(kinds, block.Kind)
		}
	}
	return boxes, kinds
}

func checkBox(name string, box physics.Box) error {
	for axis, letter := range "xyz" {
		low, high := box.Min.Axis(axis), box.Max.Axis(axis)
		name := name + ": " + string(letter)
		if err := fault.First(fault.Range(name, low, -MaxCourseCoordinate, MaxCourseCoordinate), fault.Range(name, high, low, MaxCourseCoordinate)); err != nil {
			return err
		}
	}
	return nil
}

func checkPlace(name string, place objectives.Place) error {
	const least = 1
	if err := fault.First(checkBox(name, place.Box), fault.Range(name+": radius", place.Radius, 0, MaxCourseCoordinate)); err != nil {
		return err
	}
	if size := place.Bounds().Max.Sub(place.Bounds().Min); min(size.X, size.Y) < least {
		return fault.BadInput("%s is too small to hit: make it at least %d unit wide each way", name, least)
	}
	return nil
}

func (c *Course) validate() error {
	avoid, _ := c.boxes(false)
	err := fault.First(fault.Range("the number of blocks", len(c.Blocks), 0, plan.MaxBoxes),
		fault.Range("the number of fail blocks", len(avoid), 0, maxFailBlocks), fault.Range("the number of places to pass", len(c.Via), 0, MaxVia))
	for _, block := range c.Blocks {
		_, unknown := fault.Choose("kind of block", string(block.Kind), BlockKinds())
		err = fault.First(err, unknown, checkBox("block", block.Box))
	}
	for _, place := range c.Via {
		err = fault.First(err, checkPlace("via", place))
	}
	if c.From != nil {
		err = fault.First(err, checkBox("the start", physics.Box{Min: *c.From, Max: *c.From}))
	}
	switch {
	case err != nil:
		return err
	case c.level() == nil && len(c.Blocks) == len(avoid):
		return fault.BadInput("the course has nothing to stand on: it needs a cs16 map or a solid block")
	case c.To != nil:
		return checkPlace("the goal", *c.To)
	case c.features(world.StopButton) == nil:
		return fault.BadInput("%s has no goal and no timer's stop button: give one with --to", c.Name)
	default:
		return nil
	}
}

// goal returns To, or the reach of the stop button.
func (c *Course) goal() objectives.Place {
	if c.To != nil {
		return *c.To
	}
	return objectives.Place{Box: c.features(world.StopButton)[0].Bounds, Radius: server.UseReach}
}

// site builds the running server and its world, and refuses one that is too large to survey.
func (c *Course) site(live *server.Live, teleports bool) (*server.Level, terrain.Site, error) {
	solid, kinds := c.boxes(true)
	setup := server.Setup{Map: c.level(), Boxes: solid, Live: live}
	for _, kind := range kinds {
		setup.BhopBoxes = append(setup.BhopBoxes, kind == BhopBlock)
	}
	level, err := server.NewLevel(setup)
	if err != nil {
		return nil, terrain.Site{}, err
	}
	site := terrain.Site{World: level.World(), Ladders: c.features(world.Ladder), Teleports: teleports}
	site.Avoid, _ = c.boxes(false)
	if size := site.World.Bounds().Max.Sub(site.World.Bounds().Min); !terrain.Fits(site.World, route.WidestSpacing) {
		return nil, site, fault.BadInput("%s is %v by %v by %v units, and the limit for a route is %d each way",
			c.Name, size.X, size.Y, size.Z, 2*MaxCourseCoordinate)
	}
	return level, site, nil
}

// starts returns the players that a route may begin with.
func (c *Course) starts(site terrain.Site) ([]plan.Start, error) {
	if c.Start != nil {
		return []plan.Start{*c.Start}, nil
	}
	from := c.From
	if from == nil {
		for _, button := range c.features(world.StartButton) {
			if players := beside(site, button); players != nil {
				return players, nil
			}
		}
		if c.level() == nil || len(c.level().Spawns) == 0 {
			return nil, fault.BadInput("%s has no start, no start button and no spawn: give one with --from", c.Name)
		}
		from = &c.level().Spawns[0]
	}
	player, err := dropToFloor(site, *from)
	if err != nil {
		return nil, fault.BadInput("the start %v %v %v %w", from.X, from.Y, from.Z, err)
	}
	return []plan.Start{{Origin: player.Origin, Ducked: player.Ducked}}, nil
}

// beside returns the players who stand around a button, in sight and within
// reach of it.
func beside(site terrain.Site, button *world.Feature) (players []plan.Start) {
	const step = 8
	reach := objectives.Place{Box: button.Bounds, Radius: server.UseReach - 1}
	area, centre := reach.Bounds(), button.Bounds.Centre()
	stride := max(step, (area.Max.X-area.Min.X)/32, (area.Max.Y-area.Min.Y)/32)
	for x := area.Min.X; x <= area.Max.X; x += stride {
		for y := area.Min.Y; y <= area.Max.Y; y += stride {
			player, err := dropToFloor(site, physics.Vec3{X: x, Y: y, Z: centre.Z + cs16.RestHeight})
			if err != nil || player.Ducked || !reach.Contains(player.Origin) || player.Origin.Z-cs16.RestHeight > centre.Z {
				continue
			}
			var hit world.Hit
			if !site.World.Sweep(world.Point, player.Origin, centre, &hit) || (objectives.Place{Box: button.Bounds, Radius: 1}).Contains(hit.End) {
				players = append(players, plan.Start{Origin: player.Origin})
			}
		}
	}
	return players
}

// dropToFloor returns a player at rest below an origin, ducked if there is no
// room to stand. Its errors complete a sentence about the origin.
func dropToFloor(site terrain.Site, origin physics.Vec3) (cs16.Player, error) {
	w, player := site.World, cs16.Player{Origin: origin, OnGround: true}
	if player.Ducked = w.Inside(world.Standing, origin); w.Inside(player.Hull(), origin) {
		return player, fault.BadInput("is inside a solid: it is the player's centre, %v above the floor and 16 from any wall", cs16.RestHeight)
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
	if raised := player.Origin.Add(physics.Vec3{Z: cs16.DuckDrop}); player.Ducked && !w.Inside(world.Standing, raised) {
		player.Origin, player.Ducked = raised, false
	}
	if trigger := w.Trigger(player.Hull(), player.Origin); trigger != nil && (!site.Teleports || trigger.Destination == nil) {
		return player, fault.BadInput("drops into %s, which ends a route", trigger)
	}
	for _, box := range site.Avoid {
		if box.Widen(player.Hull().HalfSize()).Contains(player.Origin) {
			return player, fault.BadInput("drops into a fail block")
		}
	}
	return player, nil
}
