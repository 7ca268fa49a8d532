package main

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

const harmless = "harmless"

type edit struct {
	name   string
	course search.Course
}

// editor edits a course, whose check is known.
type editor struct {
	course  search.Course
	checked *search.CheckResult
	dice    *rand.Rand
	folder  string
}

func block(kind search.BlockKind, x, y, top, halfWidth float32) search.Block {
	return search.Block{Kind: kind, Box: physics.Box{Min: physics.Vec3{X: x - halfWidth, Y: y - halfWidth, Z: top - 16}, Max: physics.Vec3{X: x + halfWidth, Y: y + halfWidth, Z: top}}}
}

// pit is half the width of a horseshoe's, which no jump crosses.
const pit = 200

// horseshoe returns a row of bhop blocks out, a floor across, and a row back.
func horseshoe(dice *rand.Rand) search.Course {
	const floor = 128
	count, apart := 3+dice.IntN(3), float32(160+dice.IntN(30))
	c, far := search.Course{Name: "horseshoe", From: &physics.Vec3{X: -pit - floor, Z: 40}}, floor+apart*float32(count+1)+32
	for _, x := range [...]float32{-pit - floor, pit + floor} {
		c.Blocks = append(c.Blocks, block(search.SolidBlock, x, 0, 0, floor), block(search.SolidBlock, x, far, 0, floor))
		for i := range count {
			c.Blocks = append(c.Blocks, block(search.BhopBlock, x+float32(dice.IntN(40)-20), floor-40+apart*float32(i+1), 0, 40))
		}
		c.To = &objectives.Place{Box: block(search.SolidBlock, x, 0, 36, floor).Widen(physics.Vec3{Z: 4})}
	}
	c.Blocks = append(c.Blocks, block(search.SolidBlock, 0, far, 0, pit))
	return c
}

func (e editor) with(blocks ...search.Block) search.Course {
	e.course.Blocks = slices.Concat(e.course.Blocks, blocks)
	return e.course
}

// edits leaves out those that the course has no place for.
func (e editor) edits() []edit {
	// The harmless block hangs over the way, out of a jump's reach.
	over := e.checked.Sections[e.dice.IntN(len(e.checked.Sections))].From
	all := []edit{{harmless, e.with(block(search.SolidBlock, over.X, over.Y, over.Z+400, 16))}}
	if e.course.Map == nil {
		lacking, first := e.course, 2+e.dice.IntN(2)
		lacking.Blocks = slices.Delete(slices.Clone(lacking.Blocks), first, first+2)
		return append(all, edit{"blocks removed", lacking}, edit{"ledge planted", e.with(block(search.SolidBlock, 0, float32(e.dice.IntN(100)), 0, float32(16+e.dice.IntN(80))))})
	}
	if course, ok := e.withEntities("removed", e.removeBlocks); ok {
		all = append(all, edit{"blocks removed", course})
	}
	if course, ok := e.withEntities("planted", e.plantTeleport); ok {
		all = append(all, edit{"teleport planted", course})
	}
	return all
}

// withEntities returns a copy of the map with a .ent file, if its entities could be changed.
func (e editor) withEntities(name string, change func(entities []string) bool) (search.Course, bool) {
	data, err := os.ReadFile(e.course.Map.Path)
	if err != nil {
		return search.Course{}, false
	}
	at, size := binary.LittleEndian.Uint32(data[4:]), binary.LittleEndian.Uint32(data[8:])
	entities := regexp.MustCompile(`(?m)^\{[^\x00]*?^\}`).FindAllString(string(data[at:at+size]), -1)
	path := filepath.Join(e.folder, name)
	if !change(entities) || os.WriteFile(path+".bsp", data, 0o666) != nil || os.WriteFile(path+".ent", []byte(strings.Join(entities, "\n")), 0o666) != nil {
		return search.Course{}, false
	}
	course, err := results.ReadCourse(path + ".bsp")
	return course, err == nil
}

func indexOf(entities []string, f *world.Feature) int {
	return slices.IndexFunc(entities, func(text string) bool { return strings.Contains(text, fmt.Sprintf(`"*%d"`, f.Model)) })
}

// removeBlocks takes away all the bhop blocks around one that the easiest way stands on.
func (e editor) removeBlocks(entities []string) bool {
	const around = 200
	blocks := e.course.Map.CS16.With(world.Block)
	used := slices.DeleteFunc(slices.Clone(blocks), func(f *world.Feature) bool {
		return !slices.ContainsFunc(e.checked.Trace.States, func(s plan.State) bool { return objectives.StandsOn(&s, f.Bounds) })
	})
	if len(used) == 0 {
		return false
	}
	middle := used[e.dice.IntN(len(used))].Bounds.Centre()
	for _, f := range blocks {
		if f.Bounds.Centre().Sub(middle).Length() < around {
			entities[indexOf(entities, f)] = ""
		}
	}
	return true
}

// plantTeleport sends the teleports in the first third of the way to the start of the last section.
func (e editor) plantTeleport(entities []string) (planted bool) {
	const near = 200
	to, states := e.checked.Sections[len(e.checked.Sections)-1].From, e.checked.Trace.States
	for _, f := range e.course.Map.CS16.With(world.Teleport) {
		if slices.ContainsFunc(states[:len(states)/3], func(s plan.State) bool { return f.Bounds.Nearest(s.Origin).Sub(s.Origin).Length() < near }) {
			at := indexOf(entities, f)
			entities[at], planted = regexp.MustCompile(`"target" "[^"]*"`).ReplaceAllString(entities[at], `"target" "planted"`), true
		}
	}
	entities[len(entities)-1] += fmt.Sprintf("\n{\n\"classname\" \"info_teleport_destination\"\n\"targetname\" \"planted\"\n\"origin\" \"%.0f %.0f %.0f\"\n}\n", to.X, to.Y, to.Z-16)
	return planted
}
