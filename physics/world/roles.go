package world

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
)

// The targets by which kreedz plugins know a timer button.
var (
	startTargets = []string{
		"counter_start", "clockstartbutton", "firsttimerelay", "but_start", "counter_start_button", "multi_start",
		"timer_startbutton", "start_timer_emi", "gogogo", "startcounter",
	}
	stopTargets = []string{
		"counter_off", "clockstopbutton", "clockstop", "but_stop", "counter_stop_button", "multi_stop",
		"stop_counter", "m_counter_end_emi", "stopcounter",
	}
)

// Spawn flags.
const (
	startsOpen, startsOff     = 1, 1
	visualOnly, noClients     = 2, 2
	passable                  = 8
	notSolid, turnsAboutZ     = 64, 64
	turnsAboutX, turnsReverse = 128, 2
	doorOpensOnUse            = 256
)

// lethalDamage is a hurt trigger's damage per second that no run survives.
const lethalDamage = 100

// role returns what a brush entity is here, or "" for nothing, and what it
// does in the game besides.
func (e *entity) role() (role Role, unsimulated string) {
	unless := func(flags int, role Role, unsimulated string) (Role, string) {
		if e.flags&flags != 0 {
			return "", ""
		}
		return role, unsimulated
	}
	switch e.class {
	case "func_wall", "button_target", "func_healthcharger", "func_recharge":
		return Wall, ""
	case "func_button":
		return e.buttonRole(), ""
	case "func_breakable":
		return Wall, "breaks"
	case "func_door", "func_water":
		if e.skin != 0 {
			return e.volumeRole()
		}
		if e.class == "func_door" && e.name == "" && e.flags&(doorOpensOnUse|startsOpen) == 0 && e.direction().Z < -0.99 {
			return unless(passable, Block, "")
		}
		return unless(passable, Wall, "opens")
	case "func_illusionary":
		return e.volumeRole()
	case "func_ladder":
		return Ladder, ""
	case "momentary_door":
		return Wall, "opens"
	case "func_door_rotating":
		return unless(passable, Wall, "opens")
	case "func_rotating":
		return unless(notSolid, Wall, "turns")
	case "func_wall_toggle":
		return unless(startsOff|passable, Wall, "comes and goes")
	case "func_conveyor":
		return unless(visualOnly, Wall, "carries the player")
	case "func_train", "func_tracktrain", "func_vehicle", "func_pendulum":
		return unless(passable, Absent, "moves and is solid")
	case "func_plat", "func_platrot", "func_pushable", "func_trackchange", "func_trackautochange", "func_guntarget":
		return Absent, "moves and is solid"
	case "func_friction":
		return Absent, "changes friction"
	default:
		return e.triggerRole()
	}
}

func (e *entity) buttonRole() Role {
	switch target := strings.ToLower(e.target); {
	case slices.Contains(startTargets, target):
		return StartButton
	case slices.Contains(stopTargets, target):
		return StopButton
	default:
		return Wall
	}
}

func (e *entity) volumeRole() (Role, string) {
	switch {
	case e.skin == ladderSkin:
		return Ladder, ""
	case e.skin <= firstCurrent && e.skin >= lastCurrent:
		return Liquid, "has a current"
	case e.skin < Empty:
		return Liquid, ""
	default:
		return "", ""
	}
}

func (e *entity) triggerRole() (Role, string) {
	switch {
	case e.class == "trigger_teleport" && e.flags&noClients != 0:
	case e.class == "trigger_teleport" && e.master != "":
		return Teleport, "is switched on and off"
	case e.class == "trigger_teleport":
		return Teleport, ""
	case e.class == "trigger_push":
		return Absent, "pushes the player"
	case e.class == "trigger_gravity":
		return Absent, "changes gravity"
	case e.class == "trigger_hurt" && e.damage >= lethalDamage && e.name == "" && e.flags == 0:
		return Hazard, ""
	case e.class == "trigger_hurt" && e.damage > 0:
		return Absent, "hurts"
	}
	return "", ""
}

func (f *Feature) isTrigger() bool { return strings.HasPrefix(f.Class, "trigger_") }

// populate places the entities.
func (m *Map) populate(entities []entity, file *bsp) error {
	named := map[string]*entity{}
	for i := range slices.Backward(entities) {
		named[entities[i].name] = &entities[i]
	}
	delete(named, "")
	for _, class := range []string{"info_player_start", "info_player_deathmatch"} {
		for i := range entities {
			if entities[i].class == class {
				m.Spawns = append(m.Spawns, entities[i].origin)
			}
		}
	}
	for i := range entities {
		e := &entities[i]
		role, unsimulated := e.role()
		number, isBrush := strings.CutPrefix(e.model, "*")
		index, err := strconv.Atoi(number)
		if role == "" || !isBrush || err != nil {
			continue
		}
		brush, err := file.model(index)
		if err != nil {
			return err
		}
		f := Feature{Role: role, Class: e.class, Model: index, Name: e.name, Unsimulated: unsimulated, skin: e.skin}
		f.place(e, brush)
		if target := named[e.target]; target != nil && role == Teleport {
			f.Destination = &physics.Vec3{X: target.origin.X, Y: target.origin.Y, Z: target.origin.Z}
		} else if target != nil && strings.HasPrefix(target.class, "path_") {
			f.Bounds = track(target, named).Widen(regionOf(brush.bounds.Min, brush.bounds.Max).half)
		}
		m.add(f)
	}
	return nil
}

// track returns the bounds of a train's path, which is usually a loop.
func track(first *entity, named map[string]*entity) physics.Box {
	const longest = 256
	bounds, stop := physics.Box{Min: first.origin, Max: first.origin}, first
	for range longest {
		if stop = named[stop.target]; stop == nil || stop == first {
			break
		}
		bounds = bounds.Include(stop.origin)
	}
	return bounds
}

// place puts a model where its entity spawns.
func (f *Feature) place(e *entity, brush model) {
	origin, bounds := e.origin, brush.bounds
	if e.flags&startsOpen != 0 && (e.class == "func_door" || e.class == "func_water" || e.class == "momentary_door") {
		along := e.direction()
		origin = origin.AddScaled(region{half: bounds.Max.Sub(bounds.Min)}.reach(along)-e.lip, along)
	}
	one := physics.Vec3{X: 1, Y: 1, Z: 1}
	f.centre = bounds.Min.Sub(one).Add(bounds.Max.Add(one)).Scale(0.5)
	var axes *[3]physics.Vec3
	angles := e.spawnAngles()
	if angles != (physics.Vec3{}) {
		axes = axesOf(angles)
	}
	if axes != nil || e.class == "func_rotating" {
		radius := max(bounds.Min.Length(), bounds.Max.Length())
		bounds = physics.Box{}.Widen(one.Scale(radius))
	}
	f.Bounds, f.hulls = physics.Box{Min: bounds.Min.Add(origin), Max: bounds.Max.Add(origin)}, brush.hulls
	for hull := range f.hulls {
		f.hulls[hull].origin, f.hulls[hull].axes = origin, axes
	}
}

// spawnAngles returns the pitch, yaw and roll by which the model is turned.
func (e *entity) spawnAngles() physics.Vec3 {
	switch e.class {
	case "func_rotating", "button_target", "func_healthcharger", "func_recharge":
		return e.angles
	case "func_breakable":
		return physics.Vec3{X: e.angles.X, Z: e.angles.Z}
	case "func_door_rotating":
		if e.flags&startsOpen == 0 {
			return e.angles
		}
		swing := physics.Vec3{Y: e.distance}
		if e.flags&turnsAboutZ != 0 {
			swing = physics.Vec3{Z: e.distance}
		} else if e.flags&turnsAboutX != 0 {
			swing = physics.Vec3{X: e.distance}
		}
		if e.flags&turnsReverse != 0 {
			return e.angles.Sub(swing)
		}
		return e.angles.Add(swing)
	default:
		return physics.Vec3{}
	}
}

// direction returns the way that a sliding door travels.
func (e *entity) direction() physics.Vec3 {
	switch e.angles {
	case physics.Vec3{Y: -1}:
		return physics.Vec3{Z: 1}
	case physics.Vec3{Y: -2}:
		return physics.Vec3{Z: -1}
	default:
		return axesOf(e.angles)[0]
	}
}

// axesOf returns forward, left and up for a pitch, yaw and roll in degrees.
func axesOf(angles physics.Vec3) *[3]physics.Vec3 {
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
	return &[3]physics.Vec3{forward, left, forward.Cross(left)}
}
