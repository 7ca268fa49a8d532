package results

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/results/textfile"
	"github.com/hopsolve/hopsolve/search"
)

const (
	// courseVersion is the newest format of a course file that is read.
	// Version 2 adds slopes and ladders, and version 3 the game.
	courseVersion = 3
	// maxCourseBytes has room for plan.MaxBoxes blocks with comments.
	maxCourseBytes = 4 * textfile.MiB
)

var (
	courseKeys   = []string{"format", "name", "game", "start", "goal"}
	courseTables = []string{"block", "goal", "via"}
)

// ReadCourse reads a course file or a map of either game. Where the contents do not say
// which it is, a name that ends in .bsp is a map's.
func ReadCourse(path string) (search.Course, error) {
	course, err := readCourse(path)
	return course, filekind.Explain(path, err, filekind.Course, filekind.GoldSrcMap, filekind.Quake3Map, filekind.Quake3Archive)
}

func readCourse(path string) (search.Course, error) {
	course := search.Course{Name: filepath.Base(path)}
	var err error
	if kind, game := filekind.Of(path), GameOfMap(path); game == plan.Q3 || kind == filekind.GoldSrcMap || kind != filekind.Course && hasExtension(path, ".bsp") {
		course.Map, err = readMap(path, game)
		return course, err
	}
	text, err := textfile.Read(path, maxCourseBytes)
	if err != nil {
		return course, err
	}
	if err := parseCourse(text, &course); err != nil {
		return course, fault.BadInput("%s: %w", path, err)
	}
	return course, nil
}

// ParseCourse reads a course from text with "\n" line ends.
func ParseCourse(text string) (search.Course, error) {
	course := search.Course{Name: "the course"}
	err := parseCourse(text, &course)
	return course, err
}

func parseCourse(text string, course *search.Course) error {
	sections, err := readSections(text, textfile.TOML{Kind: "a course", Keys: courseKeys})
	if err != nil {
		return err
	}
	if err := sections[0].checkVersion("course", courseVersion); err != nil {
		return err
	}
	// Places may name blocks that come after them.
	for _, s := range sections[1:] {
		if s.name == "block" {
			err = addBlock(course, s)
		} else if !slices.Contains(courseTables, s.name) {
			err = fault.AtLine(s.line, fault.Unknown("table", s.name, courseTables))
		}
		if err != nil {
			return err
		}
	}
	if err := readCourseTop(course, sections[0]); err != nil {
		return err
	}
	for _, s := range sections[1:] {
		if s.name == "block" {
			continue
		}
		place, err := readPlace(course, s)
		switch {
		case err != nil:
			return err
		case s.name == "via" && len(course.Via) == search.MaxVia:
			return fault.AtLine(s.line, fault.BadInput("more places to pass than the limit of %d", search.MaxVia))
		case s.name == "via":
			course.Via = append(course.Via, place)
		case course.To != nil:
			return fault.AtLine(s.line, fault.BadInput("a course has only one goal"))
		default:
			course.To = &place
		}
	}
	if len(course.Blocks) == 0 {
		return fault.BadInput("the course has no [[block]]")
	}
	return nil
}

func readCourseTop(course *search.Course, top *section) error {
	if err := top.check(courseKeys...); err != nil {
		return err
	}
	for _, e := range top.entries {
		var err error
		switch e.key {
		case "name":
			course.Name = cmp.Or(e.value, course.Name)
		case "game":
			course.Game, err = fault.Choose("game", e.value, plan.Games())
		case "start":
			var feet physics.Vec3
			feet, err = readStart(course, e.value)
			feet.Z += cs16.RestHeight
			course.From = &feet
		case "goal":
			course.To = new(objectives.Place)
			if namesBlock(e.value) {
				*course.To, err = onBlock(course, e.value, 0)
			} else {
				*course.To, err = ParsePlace(e.key, e.value)
			}
		}
		if err != nil {
			return fault.AtLine(e.line, err)
		}
	}
	return nil
}

// namesBlock tells a block's name from coordinates.
func namesBlock(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return !strings.ContainsRune("0123456789+-.,;()[] \te", r) }) ||
		!strings.ContainsAny(text, " ,;\t")
}

// readStart returns where the player's feet are.
func readStart(course *search.Course, text string) (physics.Vec3, error) {
	if !namesBlock(text) {
		return ParseVec("start", text)
	}
	block, err := blockNamed(course, text)
	feet := block.Centre()
	feet.Z = block.Max.Z
	return feet, err
}

func blockNamed(course *search.Course, name string) (search.Block, error) {
	var names []string
	var found []search.Block
	for _, block := range course.Blocks {
		if block.Name == "" {
			continue
		}
		if names = append(names, block.Name); strings.EqualFold(block.Name, name) {
			found = append(found, block)
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return search.Block{}, fault.BadInput("%d blocks are named %s", len(found), fault.Quote(name))
	case names == nil:
		return search.Block{}, fault.BadInput("%s is not a list of coordinates, and no block has a name", fault.Quote(name))
	default:
		return search.Block{}, fault.Unknown("block", name, names)
	}
}

// onBlock returns the origins of a player on a block's top, or up to some
// height above it.
func onBlock(course *search.Course, name string, height float32) (objectives.Place, error) {
	block, err := blockNamed(course, name)
	box := block.Widen(physics.Vec3{X: objectives.HullWidth / 2, Y: objectives.HullWidth / 2})
	box.Min.Z, box.Max.Z = block.Max.Z+cs16.DuckDrop, block.Max.Z+cs16.RestHeight+0.5+height
	return objectives.Place{Box: box}, err
}

// readBox reads min and max, or min and size.
func readBox(s *section) (physics.Box, error) {
	low, hasLow := s.find("min")
	high, hasHigh := s.find("max")
	size, hasSize := s.find("size")
	if !hasLow || hasHigh == hasSize {
		return physics.Box{}, fault.AtLine(s.line, fault.BadInput("this %s needs min, and one of max and size, each as [x, y, z]", s.name))
	}
	if hasSize {
		high = size
	}
	var box physics.Box
	var err error
	if box.Min, err = ParseVec(low.key, low.value); err != nil {
		return box, fault.AtLine(low.line, err)
	}
	if box.Max, err = ParseVec(high.key, high.value); err != nil {
		return box, fault.AtLine(high.line, err)
	}
	if hasSize {
		box.Max = box.Min.Add(box.Max)
	}
	for axis, letter := range "xyz" {
		from, to := box.Min.Axis(axis), box.Max.Axis(axis)
		if from > to {
			return box, fault.AtLine(high.line, fault.BadInput("this %s ends at %c = %v, before it begins at %v", s.name, letter, to, from))
		}
		const limit = search.MaxCourseCoordinate
		if err := fault.First(fault.AtLine(low.line, fault.Range(string(letter), from, -limit, limit)), fault.AtLine(high.line, fault.Range(string(letter), to, -limit, limit))); err != nil {
			return box, err
		}
	}
	return box, nil
}

func addBlock(course *search.Course, s *section) error {
	if len(course.Blocks) == plan.MaxBoxes {
		return fault.AtLine(s.line, fault.BadInput("more blocks than the limit of %d", plan.MaxBoxes))
	}
	if err := s.check("name", "min", "max", "size", "kind", "rises"); err != nil {
		return err
	}
	box, err := readBox(s)
	name, _ := s.find("name")
	block := search.Block{Name: name.value, Box: box, Kind: search.SolidBlock}
	if kind, ok := s.find("kind"); ok && err == nil {
		block.Kind, err = fault.Choose("kind", kind.value, search.BlockKinds())
		err = fault.AtLine(kind.line, err)
	}
	if err == nil {
		err = readRise(&block, s)
	}
	course.Blocks = append(course.Blocks, block)
	return err
}

// readRise reads the side that a slope climbs toward.
func readRise(block *search.Block, s *section) (err error) {
	if rises, ok := s.find("rises"); ok {
		if block.Rises, err = fault.Choose("direction", rises.value, world.Sides()); err != nil {
			return fault.AtLine(rises.line, err)
		}
	}
	return fault.AtLine(s.line, block.Validate())
}

// readPlace reads a goal or a via table: a block, a point or a box.
func readPlace(course *search.Course, s *section) (objectives.Place, error) {
	// jumpRoom lets a place be passed in a jump over its block.
	const jumpRoom = 64
	if err := s.check("block", "point", "radius", "min", "max", "size"); err != nil {
		return objectives.Place{}, err
	}
	block, hasBlock := s.find("block")
	point, hasPoint := s.find("point")
	radius, hasRadius := s.find("radius")
	var place objectives.Place
	var err error
	switch {
	case hasBlock && len(s.entries) == 1 && s.name == "via":
		place, err = onBlock(course, block.value, jumpRoom)
		return place, fault.AtLine(block.line, err)
	case hasBlock && len(s.entries) == 1:
		place, err = onBlock(course, block.value, 0)
		return place, fault.AtLine(block.line, err)
	case hasPoint && (len(s.entries) == 1 || len(s.entries) == 2 && hasRadius):
		if place.Min, err = ParseVec(point.key, point.value); err != nil {
			return place, fault.AtLine(point.line, err)
		}
		if place.Max, place.Radius = place.Min, defaultRadius; hasRadius {
			var size float64
			size, err = textfile.Number(radius.key, radius.value)
			place.Radius, err = float32(size), fault.First(err, fault.Range(radius.key, size, 1, search.MaxCourseCoordinate))
		}
		return place, fault.AtLine(radius.line, err)
	case hasBlock || hasPoint || hasRadius || len(s.entries) == 0:
		return place, fault.AtLine(s.line, fault.BadInput("a %s is one of: a block; a point and a radius; min and max", s.name))
	default:
		place.Box, err = readBox(s)
		return place, err
	}
}
