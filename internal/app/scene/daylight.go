package scene

import (
	"math"

	"github.com/hopsolve/hopsolve/internal/app/scene/look"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search"
)

const (
	// A course of more than mostLitBlocks gets no shadows. The others share about luxelsInAll,
	// which are no smaller than leastLuxel units.
	mostLitBlocks = 256
	luxelsInAll   = 60_000
	leastLuxel    = 6
	// The sky is sampled in skyRays directions, and what is within skyReach hides it.
	skyRays  = 12
	skyReach = 128
	sunReach = 4096
)

var (
	toSun = physics.Vec3{X: 0.35, Y: -0.6, Z: 0.72}
	// These are the RGB of full sun, and of an open sky.
	sunLight, skyLight = [3]float32{125, 112, 88}, [3]float32{118, 130, 152}
)

// daylight makes light maps for a course, as a compiler does for a map.
type daylight struct {
	world *world.World
	// across is the most luxels along a face.
	across int
	sky    [skyRays]physics.Vec3
}

func newDaylight(all []search.Block) *daylight {
	if len(all) == 0 || len(all) > mostLitBlocks {
		return nil
	}
	var p plan.Plan
	var slopes []world.Shape
	for _, block := range all {
		switch block.Kind {
		case search.SlopeBlock:
			slopes = append(slopes, world.Shape{Box: block.Box, Rises: block.Rises})
		case search.SolidBlock, search.BhopBlock:
			p.Boxes = append(p.Boxes, block.Box)
		}
	}
	p.Map = &plan.Map{CS16: world.Build(slopes)}
	d := &daylight{world: p.World(), across: int(math.Sqrt(luxelsInAll / float64(2*len(all))))}
	for i := range d.sky {
		// A golden spiral spreads them evenly over a sphere.
		z := 1 - (2*float64(i)+1)/skyRays
		sin, cos := math.Sincos(float64(i) * math.Pi * (3 - math.Sqrt(5)))
		d.sky[i] = physics.Vec3{X: float32(cos * math.Sqrt(1-z*z)), Y: float32(sin * math.Sqrt(1-z*z)), Z: float32(z)}
	}
	return d
}

// shine lights a face of four corners.
func (d *daylight) shine(face *look.Face) {
	normal, c := normalOf(*face).Unit(), face.Corners
	u, v := c[1].At.Sub(c[0].At), c[3].At.Sub(c[0].At)
	// The side of a wedge has an edge of no length.
	if u.Length() == 0 {
		u = c[2].At.Sub(c[3].At)
	} else if v.Length() == 0 {
		v = c[2].At.Sub(c[1].At)
	}
	luxels := func(along physics.Vec3) int { return min(int(along.Length()/leastLuxel), d.across) + 2 }
	width, height := luxels(u), luxels(v)
	for i := range c {
		from := c[i].At.Sub(c[0].At)
		c[i].Luxel = [2]float32{from.Dot(u) / u.Dot(u) * float32(width-1), from.Dot(v) / v.Dot(v) * float32(height-1)}
	}
	face.Light = look.LightMap{Width: width, Height: height}
	for i := range width * height {
		at := c[0].At.AddScaled((float32(i%width)+0.5)/float32(width), u).AddScaled((float32(i/width)+0.5)/float32(height), v)
		sun, sky := d.lightAt(at.Add(normal), normal)
		for channel := range 3 {
			face.Light.Pixels = append(face.Light.Pixels, byte(sun*sunLight[channel]+sky*skyLight[channel]))
		}
	}
}

// lightAt returns the shares of the sun and of the sky that reach a point of a surface.
func (d *daylight) lightAt(at, normal physics.Vec3) (sun, sky float32) {
	const bounced = 0.3
	var hit world.Hit
	if normal.Dot(toSun) > 0 && !d.world.Sweep(world.Point, at, at.AddScaled(sunReach, toSun), &hit) {
		sun = normal.Dot(toSun)
	}
	for _, ray := range d.sky {
		open := float32(1)
		if d.world.Sweep(world.Point, at, at.AddScaled(skyReach, ray.Add(normal).Unit()), &hit) {
			open = hit.Fraction
		}
		sky += open / skyRays
	}
	// A wall sees less of the sky than a floor does.
	return sun, bounced + (1-bounced)*sky*(0.75+0.25*normal.Z)
}
