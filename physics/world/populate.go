package world

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/entity"
)

// populate finds the spawns and places the features.
func (m *Map) populate(file *mapFile) error {
	list := entity.Of(m)
	for _, class := range []string{"info_player_start", "info_player_deathmatch"} {
		for i := range list.All {
			if list.All[i].Class == class {
				m.Spawns = append(m.Spawns, list.All[i].Origin)
			}
		}
	}
	for i := range list.All {
		e := &list.All[i]
		if !e.IsBrush {
			continue
		}
		// A broken model matters only if a player can meet it.
		e.Bounds, _ = file.modelBounds(e.Model)
		f := featureOf(e)
		if f.Role == "" {
			continue
		}
		brush, err := file.model(e.Model)
		if err != nil {
			return err
		}
		f.Class, f.Model, f.Name, f.skin = e.Class, e.Model, e.Name, Contents(e.Skin)
		if e.Flags.Has(entity.NotInMultiplayer) {
			f.Acts, f.Unsimulated = "is removed in a multiplayer game", ""
		}
		f.place(e, brush)
		f.followTarget(e, list)
		e.Feature = len(m.Features)
		m.add(f)
	}
	m.markForeignFiring()
	m.findOwnClock()
	m.dropWeapons()
	m.findBeams()
	return nil
}

// followTarget finds a teleport's destination, or the bounds of a train's track.
func (f *Feature) followTarget(e *entity.Entity, list *entity.List) {
	target := list.First(e.Target)
	switch {
	case target == nil:
	case f.Role == Teleport:
		f.Destination = new(target.Origin)
	case e.Class == "func_train" || target.Class == "path_track":
		corners, _ := list.Path(e)
		track := physics.Box{Min: target.Origin, Max: target.Origin}
		for _, corner := range corners {
			track = track.Include(corner.Origin)
		}
		f.Bounds = track.Widen(e.Size().Scale(0.5))
	}
}

// place puts a model where its entity spawns.
func (f *Feature) place(e *entity.Entity, brush model) {
	origin, bounds := e.SpawnOrigin(stillAxes), brush.bounds
	if e.Class == "func_plat" {
		bounds.Min.Z -= max(e.LiftHeight(), 0)
	}
	one := physics.Vec3{X: 1, Y: 1, Z: 1}
	f.centre = bounds.Min.Sub(one).Add(bounds.Max.Add(one)).Scale(0.5)
	var axes *entity.Axes
	if angles := e.SpawnAngles(); angles != (physics.Vec3{}) {
		axes = new(stillAxes(angles))
	}
	if axes != nil || e.Class == "func_rotating" {
		radius := max(bounds.Min.Length(), bounds.Max.Length())
		bounds = physics.Box{}.Widen(one.Scale(radius))
	}
	f.Bounds, f.hulls = physics.Box{Min: bounds.Min.Add(origin), Max: bounds.Max.Add(origin)}, brush.hulls
	for hull := range f.hulls {
		f.hulls[hull].origin, f.hulls[hull].axes = origin, axes
	}
}

// stillAxes is entity.AxesOf for a still world. It is not the engine's to the last
// bit, and stays so because tapes of a still world must keep their results.
func stillAxes(angles physics.Vec3) entity.Axes {
	sinCos := func(degrees float32) (float32, float32) {
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		return float32(sin), float32(cos)
	}
	sinPitch, cosPitch := sinCos(angles.X)
	sinYaw, cosYaw := sinCos(angles.Y)
	sinRoll, cosRoll := sinCos(angles.Z)
	forward := physics.Vec3{X: cosPitch * cosYaw, Y: cosPitch * sinYaw, Z: -sinPitch}
	level := physics.Vec3{X: -sinYaw, Y: cosYaw}
	left := level.Scale(cosRoll).AddScaled(sinRoll, forward.Cross(level))
	return entity.Axes{forward, left, forward.Cross(left)}
}
