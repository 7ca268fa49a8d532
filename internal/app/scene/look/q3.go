package look

import (
	"bytes"
	"math"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/bsp"
	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/q3"
)

// The flags of a Quake 3 shader that say how it is drawn: of its surface, and of its contents.
const (
	skyOrNoDraw                       = 0x4 | 0x80
	isSolid, isLiquid, isFog, isSheer = 0x1, 0x38, 0x40, 0x20000000
)

type q3Reader struct {
	*q3.File
	tally
	lights []LightMap
}

// ParseQ3 reads an IBSP 46 map, without the pictures of its textures. One that has only patches to draw gets the sides of its brushes too.
func ParseQ3(data []byte) (*Look, error) {
	file, err := q3.Open(data)
	if err != nil {
		return nil, err
	}
	r := q3Reader{File: file}
	r.readLights()
	look := &Look{Models: []Model{{Opacity: 1, Faces: r.model(0)}}}
	for i := range min(r.Count(q3.ShaderLump), maxTextures) {
		shader := r.Record(q3.ShaderLump, i)
		name, _, _ := bytes.Cut(shader[:64], []byte{0})
		look.Textures = append(look.Textures, Texture{
			Name: strings.ToLower(string(name)), Width: 1, Height: 1, Liquid: shader.Int(17)&isLiquid != 0, Sheer: shader.Int(17)&isSheer != 0,
		})
	}
	// Damaged entities leave the world, as they do in collision.
	list, _ := entity.Parse(r.Bytes(q3.EntityLump))
	for i := range list.All {
		if e := &list.All[i]; e.IsBrush && e.Model > 0 && e.Model < r.Count(q3.ModelLump) {
			look.Models = append(look.Models, r.place(e))
		}
	}
	return look, r.Err
}

// readLights brightens them as the game does, which keeps a pixel's hue.
func (r *q3Reader) readLights() {
	const overbright = 3
	for i := range min(r.Count(q3.LightLump), maxLuxels/(q3.LightSize*q3.LightSize)) {
		pixels := bytes.Clone(r.Record(q3.LightLump, i))
		for at := 0; at < len(pixels); at += 3 {
			rgb := pixels[at : at+3]
			full := max(math.MaxUint8/overbright, int(max(rgb[0], rgb[1], rgb[2])))
			for channel, value := range rgb {
				rgb[channel] = byte(int(value) * math.MaxUint8 / full)
			}
		}
		r.lights = append(r.lights, LightMap{q3.LightSize, q3.LightSize, pixels})
	}
}

func (r *q3Reader) place(e *entity.Entity) Model {
	m := Model{Number: e.Model, Opacity: 1}
	if strings.HasPrefix(e.Class, "trigger_") || !bsp.Within(e.Origin, bsp.MaxCoordinate) {
		return m
	}
	m.Faces = r.model(e.Model)
	for _, face := range m.Faces {
		for i := range face.Corners {
			face.Corners[i].At = face.Corners[i].At.Add(e.Origin)
		}
	}
	return m
}

func (r *q3Reader) model(number int) (faces []Face) {
	model := r.Record(q3.ModelLump, number)
	for i := 0; i < model.Int(7) && r.spend(0); i++ {
		if face, drawn := r.surface(r.Record(q3.SurfaceLump, model.Int(6)+i)); drawn {
			faces = append(faces, face)
		}
	}
	for i := 0; i < model.Int(9) && r.Count(q3.IndexLump) == 0 && r.spend(0); i++ {
		faces = append(faces, r.sides(r.Record(q3.BrushLump, model.Int(8)+i))...)
	}
	return faces
}

// spend reports whether there is room for more corners, and all is well so far.
func (r *q3Reader) spend(corners int) bool {
	r.Err = fault.First(r.Err, r.count(corners))
	return r.Err == nil
}

func (r *q3Reader) surface(record q3.Record) (face Face, drawn bool) {
	first, count, firstIndex, indices := record.Int(3), record.Int(4), record.Int(5), record.Int(6)
	if shader := r.Record(q3.ShaderLump, record.Int(0)); shader.Int(16)&skyOrNoDraw != 0 || shader.Int(17)&isFog != 0 || record.Int(0) >= maxTextures {
		return face, false
	}
	face.Texture = record.Int(0)
	if light := record.Int(7); light >= 0 && light < len(r.lights) {
		face.Light = r.lights[light]
	}
	if record.Int(2) == q3.PatchSurface {
		r.curve(&face, record)
		return face, r.Err == nil
	}
	if indices <= 0 || !r.Has(q3.VertexLump, first, count) || !r.Has(q3.IndexLump, firstIndex, indices) || !r.spend(max(count, indices/3)) {
		return face, false
	}
	for i := range count {
		face.Corners = append(face.Corners, r.corner(first+i))
	}
	for i := range indices - indices%3 {
		index := r.Record(q3.IndexLump, firstIndex+i).Int(0)
		if index < 0 || index >= count {
			r.Fail("a surface of %d vertices refers to vertex %d", count, index)
		}
		face.Triangles = append(face.Triangles, uint32(index))
	}
	return face, face.Triangles != nil
}

func (r *q3Reader) corner(index int) Corner {
	vertex := r.Record(q3.VertexLump, index)
	c := Corner{At: r.Point(vertex, 0)}
	for axis := range c.Texel {
		// The compiler leaves rubbish where a place is not used.
		if texel := vertex.Float(3 + axis); bsp.Within(physics.Vec3{X: texel}, bsp.MaxCoordinate) {
			c.Texel[axis] = texel
		}
		if share := vertex.Float(5 + axis); share >= 0 && share <= 1 {
			c.Luxel[axis] = share*q3.LightSize - 0.5
		}
	}
	return c
}

// sides returns those of a brush, unless it is neither solid nor liquid.
func (r *q3Reader) sides(brush q3.Record) (faces []Face) {
	const boxSides = 6
	first, count, shader := brush.Int(0), brush.Int(1), brush.Int(2)
	if r.Record(q3.ShaderLump, shader).Int(17)&(isSolid|isLiquid) == 0 || shader >= maxTextures || count < boxSides ||
		!r.Has(q3.SideLump, first, count) || !r.spend(min(count, maxCorners)*min(count, 1<<10)) {
		return nil
	}
	planes := make([]plane, count)
	for i := range planes {
		record := r.Record(q3.PlaneLump, r.Record(q3.SideLump, first+i).Int(0))
		planes[i] = plane{record.Vec(0), record.Float(3)}
	}
	bounds := physics.Box{
		Min: physics.Vec3{X: -planes[0].offset, Y: -planes[2].offset, Z: -planes[4].offset},
		Max: physics.Vec3{X: planes[1].offset, Y: planes[3].offset, Z: planes[5].offset},
	}
	for _, side := range planes {
		poly := side.cover(bounds)
		for _, other := range planes {
			poly = poly.before(other.flipped(), side.normal.Scale(-1))
		}
		if face, sound := poly.face(); sound && len(poly) >= 3 {
			face.Texture = shader
			faces = append(faces, face)
		}
	}
	return faces
}
