package testkit

import (
	"encoding/binary"
	"fmt"

	"github.com/hopsolve/hopsolve/physics"
)

// Entity is one entity of a map that a test builds.
type Entity struct {
	// Keys is its text, such as `"classname" "func_wall"`.
	Keys string
	// Brush is its shape, or zero for a point entity.
	Brush physics.Box
}

// Box returns the box from (x0, y0, z0) to (x1, y1, z1).
func Box(x0, y0, z0, x1, y1, z1 float32) physics.Box {
	return physics.Box{Min: physics.Vec3{X: x0, Y: y0, Z: z0}, Max: physics.Vec3{X: x1, Y: y1, Z: z1}}
}

// The lumps of a GoldSrc map that collision reads.
const (
	EntityLump   = 0
	PlaneLump    = 1
	NodeLump     = 5
	ClipnodeLump = 9
	LeafLump     = 10
	ModelLump    = 14
)

// GoldSrcMap compiles a BSP 30 file whose own geometry is one box.
func GoldSrcMap(floor physics.Box, entities ...Entity) []byte {
	return new(compiler).compile(floor, entities)
}

func (c *compiler) compile(floor physics.Box, entities []Entity) []byte {
	c.put(LeafLump, int32(-2), [24]byte{}, int32(-1), [24]byte{})
	c.model(floor)
	c.lumps[EntityLump] = []byte("{\n\"classname\" \"worldspawn\"\n}\n")
	for _, e := range entities {
		if e.Brush != (physics.Box{}) {
			e.Keys += fmt.Sprintf(` "model" "*%d"`, c.model(e.Brush))
		}
		c.lumps[EntityLump] = fmt.Appendf(c.lumps[EntityLump], "{\n%s\n}\n", e.Keys)
	}
	c.put(EntityLump, byte(0))
	const version, headerSize = 30, 124
	file, body := binary.LittleEndian.AppendUint32(nil, version), []byte(nil)
	for _, lump := range c.lumps {
		file = binary.LittleEndian.AppendUint32(file, uint32(headerSize+len(body)))
		file = binary.LittleEndian.AppendUint32(file, uint32(len(lump)))
		body = append(body, lump...)
	}
	return append(file, body...)
}

type compiler struct {
	lumps [15][]byte
	// paints says that the top of each box is a face.
	paints bool
}

func (c *compiler) put(lump int, values ...any) {
	for _, value := range values {
		// Values of a fixed size cannot fail to encode.
		c.lumps[lump], _ = binary.Append(c.lumps[lump], binary.LittleEndian, value)
	}
}

func (c *compiler) model(box physics.Box) int {
	point := c.chain(NodeLump, box)
	standing := c.chain(ClipnodeLump, box.Widen(physics.Vec3{X: 16, Y: 16, Z: 36}))
	ducked := c.chain(ClipnodeLump, box.Widen(physics.Vec3{X: 16, Y: 16, Z: 18}))
	c.put(ModelLump, box, physics.Vec3{}, point, standing, int32(-1), ducked, int32(0), c.paintTop(box))
	return len(c.lumps[ModelLump])/64 - 1
}

// chain adds a box's six planes as a tree, and returns its root.
func (c *compiler) chain(lump int, box physics.Box) int32 {
	size, empty, solid := 8, int16(-1), int16(-2)
	if lump == NodeLump {
		size, empty, solid = 24, -2, -1
	}
	root := len(c.lumps[lump]) / size
	for i := range 6 {
		var normal [3]float32
		normal[i/2] = 1
		next := int16(root + i + 1)
		if i == 5 {
			next = solid
		}
		offset, children := box.Max.Axis(i/2), [2]int16{empty, next}
		if i%2 == 1 {
			offset, children = box.Min.Axis(i/2), [2]int16{next, empty}
		}
		c.put(lump, int32(len(c.lumps[PlaneLump])/20), children, make([]byte, size-8))
		c.put(PlaneLump, normal, offset, int32(i/2))
	}
	return int32(root)
}
