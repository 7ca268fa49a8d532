package search

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Course is a world, and where to go in it.
type Course struct {
	Name string `json:"name"`
	// Map, Blocks or both make up the world.
	Map    *plan.Map `json:"-"`
	Blocks []Block   `json:"blocks,omitempty"`
	// Game, if set, is the one that the blocks are laid out for.
	Game plan.Game `json:"game,omitempty"`
	// From is the player's origin, which drops to the floor. On a map, nil means
	// beside the start button, or else at the first spawn. If To is nil too, the route
	// takes a run-up and presses that button.
	From *physics.Vec3 `json:"from,omitempty"`
	// Motion, if set, is how the player moves at From.
	Motion *Motion `json:"motion,omitempty"`
	// Start, if set, replaces From: a player who may be moving, or from Trace.StartAt any
	// moment of another run on the same server.
	Start *plan.Start `json:"-"`
	// Via are places to pass in order, on the ground or in the air.
	Via []objectives.Place `json:"via,omitempty"`
	// To is reached in the first frame that ends on the ground inside it. On a
	// map, nil means a press of the stop button.
	To *objectives.Place `json:"to,omitempty"`
	// Avoid are places that no part of the player may touch. One with a radius counts as the box around it.
	Avoid []objectives.Place `json:"avoid,omitempty"`
	// Arrival says how to be moving at the goal.
	Arrival Arrival `json:"arrival,omitzero"`
	// Timers, if set, holds the brush models of the timer's start, its stop or both, where a map
	// has several. Otherwise a route takes the pair that it finds fastest.
	Timers []int `json:"timers,omitempty"`

	// settings are those of its route, which decide what a Quake 3 map holds.
	settings plan.Settings
	timer    timer
	ends     timerEnds
	// throughWalls says that the run to be bettered presses a button that is out of sight.
	throughWalls bool
	// asRun, if set, are the checkpoints of a run that is to be bettered.
	asRun []rules.Checkpoint
}

// Block is a box of a course.
type Block struct {
	Name string `json:"name,omitempty"`
	physics.Box
	Kind BlockKind `json:"kind"`
	// Rises is the side toward which a slope climbs from the box's bottom to its top.
	Rises world.Side `json:"rises,omitempty"`
}

// Validate reports a block that makes no sense.
func (b Block) Validate() error {
	_, unknown := fault.Choose("kind of block", string(b.Kind), BlockKinds())
	switch err := fault.First(unknown, checkBox("block", b.Box)); {
	case err != nil:
		return err
	case b.Kind == SlopeBlock && b.Rises == "":
		return fault.BadInput(`a slope needs the side that it climbs toward, such as rises = "+x"`)
	case b.Kind != SlopeBlock && b.Rises != "":
		return fault.BadInput(`only a block of kind "slope" rises, and this one is %q`, b.Kind)
	case b.isShape():
		return world.Shape{Box: b.Box, Rises: b.Rises}.Validate()
	default:
		return nil
	}
}

func (b Block) isShape() bool { return b.Kind == SlopeBlock || b.Kind == LadderBlock }

// BlockKind says what touching a block does.
type BlockKind string

// The kinds of block.
const (
	SolidBlock BlockKind = "solid"
	// BhopBlock is solid, and a route may stay on it only for the block time.
	BhopBlock BlockKind = "bhop"
	// FailBlock is not solid, and a route must not touch it.
	FailBlock BlockKind = "fail"
	// SlopeBlock is a solid wedge. One that is too steep to stand on is a surf ramp.
	SlopeBlock BlockKind = "slope"
	// LadderBlock is not solid, and is climbed by a player who touches it.
	LadderBlock BlockKind = "ladder"
)

// BlockKinds lists every BlockKind.
func BlockKinds() []BlockKind {
	return []BlockKind{SolidBlock, BhopBlock, FailBlock, SlopeBlock, LadderBlock}
}

// Limits of a course.
const (
	MaxVia        = 32
	maxFailBlocks = 256
	// MaxCourseCoordinate keeps float32 fine enough for a plan's margins.
	MaxCourseCoordinate = 20_000
)

// level returns the entities of its map, or nil.
func (c *Course) level() *world.Map {
	if c.settings.Game == "" && c.Map != nil {
		return c.Map.Layout(c.Map.Settings())
	}
	return c.Map.Layout(c.settings)
}

// OwnGame returns the one that it is made for.
func (c *Course) OwnGame() plan.Game { return cmp.Or(c.Game, c.Map.Game()) }

func (c *Course) body() *world.Body { return c.settings.Player().Body }

func (c *Course) features(role world.Role) []*world.Feature {
	if c.level() == nil {
		return nil
	}
	return c.level().With(role)
}

// build gives a valid course with slopes or ladders the map that they make up.
func (c *Course) build() error {
	var shapes []world.Shape
	for _, block := range c.Blocks {
		if block.isShape() {
			shapes = append(shapes, world.Shape{Box: block.Box, Rises: block.Rises})
		}
	}
	switch {
	case shapes == nil || c.level() != nil && slices.Equal(c.level().Shapes, shapes):
		return nil
	case c.settings.Game == plan.Q3:
		return fault.BadInput("%s has slopes or ladders, which are for cs16: a q3 course has only boxes", c.Name)
	case c.Map != nil:
		return fault.BadInput("%s has a map, so it cannot have slopes or ladders of its own", c.Name)
	case len(shapes) > world.MaxShapes:
		return fault.Range("the number of slopes and ladders", len(shapes), 0, world.MaxShapes)
	}
	c.Map = &plan.Map{CS16: world.Build(shapes)}
	return nil
}

// Scene returns the course's world, as a plan without settings, a start or input.
func (c Course) Scene() (*plan.Plan, error) {
	if err := fault.First(c.validateWorld(), c.build()); err != nil {
		return nil, err
	}
	return &plan.Plan{Map: c.Map, Boxes: c.boxes(SolidBlock, BhopBlock), Limits: plan.Limits{Fail: c.boxes(FailBlock), Bhop: c.boxes(BhopBlock)}}, nil
}

// boxes returns the blocks of some kinds.
func (c *Course) boxes(kinds ...BlockKind) (boxes []physics.Box) {
	for _, block := range c.Blocks {
		if slices.Contains(kinds, block.Kind) {
			boxes = append(boxes, block.Box)
		}
	}
	return boxes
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

func (c *Course) validateWorld() error {
	avoid := c.boxes(FailBlock)
	err := fault.First(fault.Range("the number of blocks", len(c.Blocks), 0, plan.MaxBoxes),
		fault.Range("the number of fail blocks and places to avoid", len(avoid)+len(c.Avoid), 0, maxFailBlocks))
	for _, block := range c.Blocks {
		err = fault.First(err, block.Validate())
	}
	if err == nil && c.level() == nil && len(c.Blocks) == len(avoid) {
		return fault.BadInput("the course has nothing to stand on: it needs a map or a solid block")
	}
	return err
}

func (c *Course) validate() error {
	err := fault.First(c.validateWorld(), fault.Range("the number of places to pass", len(c.Via), 0, MaxVia))
	for _, place := range c.Via {
		err = fault.First(err, checkPlace("via", place))
	}
	for _, place := range c.Avoid {
		err = fault.First(err, checkBox("avoid", place.Bounds()))
	}
	if c.From != nil {
		err = fault.First(err, checkBox("the start", physics.Box{Min: *c.From, Max: *c.From}))
	}
	switch err = fault.First(err, c.validateMotion(), c.validateTimers(), c.Arrival.validate()); {
	case err != nil:
		return err
	case c.To != nil:
		return checkPlace("the goal", *c.To)
	case c.level().Timers(world.TimerStop) == nil:
		return fault.BadInput("%s has %w%s: give one with --to", c.Name, ErrNoGoal, c.whyNoStop())
	default:
		return nil
	}
}

// checkpoints returns all that a route must do, in order.
func (c *Course) checkpoints() (all []rules.Checkpoint) {
	if c.asRun != nil {
		return c.asRun
	}
	if c.timer == timerAhead {
		all = append(all, rules.AtTimer(c.body(), c.ends.start))
	}
	for _, place := range c.Via {
		all = append(all, rules.Checkpoint{Visit: rules.Pass, Place: place})
	}
	return append(append(all, c.scorers()...), c.goal())
}

func (c *Course) goal() (goal rules.Checkpoint) {
	switch {
	case c.To == nil && c.settings.Game == plan.Q3 && !c.timed():
		// The game does nothing at the stop of a timer that is not running.
		goal = rules.Checkpoint{Visit: rules.Pass, Place: rules.Touching(c.body(), c.ends.stop.Feature)}
	case c.To == nil:
		goal = rules.AtTimer(c.body(), c.ends.stop)
	case c.Arrival.InAir:
		goal = rules.Checkpoint{Visit: rules.Pass, Place: *c.To}
	default:
		goal = rules.Checkpoint{Visit: rules.Land, Place: *c.To}
	}
	goal.Arrival = c.Arrival.rule()
	return goal
}

// checkWorld refuses a world that is too large to survey, and places that lie outside it.
func (c *Course) checkWorld(w *world.World) error {
	bounds := w.Extent()
	if size := bounds.Max.Sub(bounds.Min); !terrain.Fits(bounds, tuned.WidestSpacing) {
		return fault.BadInput("%s is %v by %v by %v units, and the limit for a route is %d each way",
			c.Name, size.X, size.Y, size.Z, 2*MaxCourseCoordinate)
	}
	var err error
	for _, place := range c.Via {
		err = fault.First(err, c.checkInside("the place to pass", place, w))
	}
	if c.To != nil {
		err = fault.First(err, c.checkInside("the goal", *c.To, w))
	}
	return err
}

// checkInside refuses a place where no player can be. A course has open air all around it.
func (c *Course) checkInside(name string, place objectives.Place, w *world.World) error {
	if level := c.level(); level != nil && level.Shapes == nil {
		// A player can stand with the hull over an edge, and jump from the highest floor.
		const room = 128
		if !place.Contains(w.Extent().Widen(physics.Vec3{X: room, Y: room, Z: room}).Nearest(place.Centre())) {
			return fault.BadInput("%s, %v, is outside %s, which fills %v", name, place, c.Name, objectives.Place{Box: w.Extent()})
		}
	}
	if !hasRoom(w, place.Bounds()) {
		return fault.BadInput("%s, %v, is inside a solid or outside the walls of %s", name, place, c.Name)
	}
	return nil
}

// hasRoom reports whether a ducked player fits anywhere in a box. It errs toward true.
func hasRoom(w *world.World, box physics.Box) bool {
	const apart, mostColumns = 4, 1 << 14
	if size := box.Max.Sub(box.Min); size.X*size.Y > apart*apart*mostColumns {
		return true
	}
	survey := w.Survey(world.Ducked, box.Widen(physics.Vec3{Z: 1}))
	for x := box.Min.X; x < box.Max.X+apart; x += apart {
		for y := box.Min.Y; y < box.Max.Y+apart; y += apart {
			if len(survey.Column(min(x, box.Max.X), min(y, box.Max.Y))) > 0 {
				return true
			}
		}
	}
	return false
}
