// Package scene packs a world and the runs through it for the 3D view. web/view/scene.js
// unpacks it, and has the same types.
package scene

import (
	"compress/gzip"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search"
)

// Scene is what the view shows.
type Scene struct {
	// Map, Blocks or both make up the world. With neither, the view keeps the one that it has.
	Map    *plan.Map
	Blocks []search.Block
	// Settings say which game it is.
	Settings plan.Settings
	// Runs begins with the one that the timeline plays.
	Runs  []Run
	Marks []Mark
	// Steps are numbered from 1, as the rows of a card are.
	Steps []Step
	// Bands colour parts of the first run.
	Bands []Band
}

// Band is a part of a run, in seconds, that takes some skill.
type Band struct {
	From  float64        `json:"from"`
	To    float64        `json:"to"`
	Skill search.Ability `json:"skill"`
}

// World returns what is the same for scenes on one map or course, whatever its file is called. A nil Scene has "".
func (s *Scene) World() string {
	switch {
	case s == nil:
		return ""
	case s.Map != nil && s.Map.Digest != "":
		return s.Map.Digest
	}
	sum := sha256.New()
	for _, block := range s.Blocks {
		if block.Kind == search.SolidBlock || block.Kind == search.BhopBlock {
			fmt.Fprint(sum, block.Min.Add(physics.Vec3{}), block.Max.Add(physics.Vec3{}))
		}
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// Point returns the mark of a standing player.
func Point(kind MarkKind, at physics.Vec3) Mark {
	return Mark{Kind: kind, Box: physics.Box{Min: at, Max: at}}
}

// Step is where and when a part of the first run begins.
type Step struct {
	At      physics.Vec3 `json:"at"`
	Seconds float64      `json:"seconds"`
}

// Mark is a place with a label.
type Mark struct {
	Kind MarkKind `json:"kind"`
	physics.Box
}

// MarkKind says what a mark is, and is its label.
type MarkKind string

// The kinds of mark.
const (
	Start    MarkKind = "start"
	Goal     MarkKind = "goal"
	Via      MarkKind = "via"
	Avoid    MarkKind = "avoid"
	Shortcut MarkKind = "shortcut"
	Trap     MarkKind = "trap"
	// Hardest is where that jump begins, and Blocked where no way on was found.
	Hardest MarkKind = "hardest"
	Blocked MarkKind = "blocked"
)

// OfPlan returns the world of a plan, or nil if it has none.
func OfPlan(p *plan.Plan) *Scene {
	if p == nil || p.Map == nil && p.Boxes == nil {
		return nil
	}
	s := &Scene{Map: p.Map, Settings: p.Settings}
	for _, box := range p.Boxes {
		block := search.Block{Box: box, Kind: search.SolidBlock}
		if slices.Contains(p.Limits.Bhop, box) {
			block.Kind = search.BhopBlock
		}
		s.Blocks = append(s.Blocks, block)
	}
	for _, box := range p.Limits.Fail {
		s.Blocks = append(s.Blocks, search.Block{Box: box, Kind: search.FailBlock})
	}
	for _, box := range p.Limits.Avoid {
		s.Marks = append(s.Marks, Mark{Avoid, box})
	}
	if p.Map != nil && p.Map.CS16 != nil {
		for _, shape := range p.Map.CS16.Shapes {
			block := search.Block{Box: shape.Box, Kind: search.SlopeBlock, Rises: shape.Rises}
			if shape.Rises == "" {
				block.Kind = search.LadderBlock
			}
			s.Blocks = append(s.Blocks, block)
		}
	}
	return s
}

// OfFootprints returns a world for runs that have none: a tile wherever they stood.
func OfFootprints(runs ...*plan.Trace) *Scene {
	const half, thickness, most = 16, 8, 4000
	s, seen := &Scene{Blocks: []search.Block{}}, map[physics.Vec3]bool{}
	snap := func(x float32) float32 { return 2 * half * float32(math.Round(float64(x)/(2*half))) }
	for _, run := range runs {
		for _, state := range run.States {
			top := physics.Vec3{X: snap(state.Origin.X), Y: snap(state.Origin.Y), Z: float32(math.Round(float64(state.Origin.Z - state.Hull().HalfSize().Z)))}
			if (state.OnGround || len(seen) == 0) && !seen[top] && len(seen) < most {
				seen[top] = true
				s.Blocks = append(s.Blocks, search.Block{Kind: search.SolidBlock, Box: physics.Box{Min: top.Sub(physics.Vec3{X: half, Y: half, Z: thickness}), Max: top.Add(physics.Vec3{X: half, Y: half})}})
			}
		}
	}
	return s
}

// OfCourse returns a course with its places, and the buttons of a map's timer.
func OfCourse(c search.Course) *Scene {
	s := &Scene{Map: c.Map, Blocks: c.Blocks, Settings: plan.Defaults(c.OwnGame())}
	mark := func(kind MarkKind, places ...objectives.Place) {
		for _, place := range places {
			s.Marks = append(s.Marks, Mark{kind, place.Bounds()})
		}
	}
	level := new(world.Map)
	if c.Map != nil {
		s.Settings = c.Map.Settings()
		level = c.Map.Layout(s.Settings)
	}
	markTimers := func(kind MarkKind, end world.TimerEnd) {
		for _, f := range level.Timers(end) {
			mark(kind, objectives.Place{Box: f.Bounds})
		}
	}
	switch {
	case c.From != nil:
		s.Marks = append(s.Marks, Point(Start, *c.From))
	case level.Timers(world.TimerStart) != nil:
		markTimers(Start, world.TimerStart)
	case level.Spawns != nil:
		s.Marks = append(s.Marks, Point(Start, level.Spawns[0]))
	}
	if c.To != nil {
		mark(Goal, *c.To)
	} else {
		markTimers(Goal, world.TimerStop)
	}
	mark(Via, c.Via...)
	mark(Avoid, c.Avoid...)
	return s
}

// header is a packed scene's JSON.
type header struct {
	World *packedWorld `json:"world"`
	Runs  []packedRun  `json:"runs"`
	Marks []Mark       `json:"marks"`
	Steps []Step       `json:"steps"`
	Bands []Band       `json:"bands"`
}

// span is where an array lies in the data after the header.
type span struct {
	At    int `json:"at"`
	Bytes int `json:"bytes"`
}

// arrays is that data.
type arrays []byte

func add[Number byte | uint32 | float32](a *arrays, values []Number) span {
	at := len(*a)
	// Numbers cannot fail to encode.
	*a, _ = binary.Append(*a, binary.LittleEndian, values)
	s := span{at, len(*a) - at}
	*a = append(*a, make([]byte, -len(*a)&3)...)
	return s
}

// Write writes a gzip stream of the header's length, the header and the arrays.
func (s *Scene) Write(w io.Writer) error {
	var data arrays
	h := header{Runs: []packedRun{}, Marks: append([]Mark{}, s.Marks...), Steps: append([]Step{}, s.Steps...), Bands: append([]Band{}, s.Bands...)}
	if s.Map != nil || s.Blocks != nil {
		h.World = s.packWorld(&data)
	}
	for i, run := range s.Runs {
		if packed, ok := run.pack(&data); ok {
			if i == 0 {
				packed.Tracks = run.packTracks(&data)
			}
			h.Runs = append(h.Runs, packed)
		}
	}
	text, err := json.Marshal(h)
	if err != nil {
		return err
	}
	// A valid level is no error.
	packer, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
	for _, part := range [...][]byte{binary.LittleEndian.AppendUint32(nil, uint32(len(text))), text, data} {
		_, failed := packer.Write(part)
		err = errors.Join(err, failed)
	}
	return errors.Join(err, packer.Close())
}
