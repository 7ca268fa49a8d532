// Package entity reads the entities of a map. For GoldSrc, package world builds its
// geometry from them and package server makes them act. Package q3 does both for Quake 3.
package entity

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
)

// Entity holds the keys of one block of the entity text that matter to movement.
// A key that is missing is zero.
type Entity struct {
	Class string
	// Name is its targetname, by which the other names refer to entities.
	Name, Target, KillTarget, Master, Message string
	// BeamStart and BeamEnd name the ends of a beam.
	BeamStart, BeamEnd string
	// Model is the number of its brush model, if IsBrush.
	Model   int
	IsBrush bool

	Origin, Angles physics.Vec3
	Flags          Flags
	Skin, Material int
	// Item says what an armoury_entity gives.
	Item int

	Speed, Wait, Delay, Lip, Distance, Height float32
	BeamDamage                                float32
	Damage, Health, Gravity, Modifier         float32
	// RenderMode, if not 0, blends the model by RenderAmount, which runs to 255.
	RenderMode   int
	RenderAmount float32
	// These say that such a key is set.
	HasSound, HasGlobalState, HasLandmark bool
	// Schedule lists what a multi_manager fires, in order of delay.
	Schedule []Firing

	// Bounds are those of the brush model in the file, and Feature the index of
	// the map's feature that it became, or NoFeature. The map sets both.
	Bounds  physics.Box
	Feature int
}

// NoFeature is the Feature of an entity that a player cannot meet.
const NoFeature = -1

// Firing is a name to fire, some seconds after its manager was.
type Firing struct {
	Name  string
	Delay float32
}

// Pair is a key and its value.
type Pair struct{ Key, Value string }

// Keys are those of one entity, in file order.
type Keys []Pair

// Text returns the value of a key, or "".
func (k Keys) Text(key string) string {
	if at := slices.IndexFunc(k, func(p Pair) bool { return p.Key == key }); at >= 0 {
		return k[at].Value
	}
	return ""
}

// Number returns the value of a key, or a default if it is missing.
func (k Keys) Number(key string, missing float32) float32 {
	if text := k.Text(key); text != "" {
		return looseVec(text).X
	}
	return missing
}

// New returns the entity that some keys describe.
func New(pairs Keys) Entity {
	e := Entity{Feature: NoFeature}
	for _, p := range pairs {
		e.set(p.Key, p.Value)
	}
	if e.Class != "multi_manager" {
		return e
	}
	for _, p := range pairs {
		if !slices.Contains(managerKeys, p.Key) {
			name, _, _ := strings.Cut(p.Key, "#")
			e.Schedule = append(e.Schedule, Firing{name, looseVec(p.Value).X})
		}
	}
	slices.SortStableFunc(e.Schedule, func(a, b Firing) int { return cmp.Compare(a.Delay, b.Delay) })
	return e
}

// managerKeys are the keys of a multi_manager that name no target.
var managerKeys = []string{"classname", "targetname", "target", "origin", "angles", "angle", "spawnflags", "wait", "model"}

func (e *Entity) set(key, value string) {
	switch key {
	case "classname":
		e.Class = value
	case "model":
		number, isBrush := strings.CutPrefix(value, "*")
		index, err := strconv.Atoi(number)
		e.Model, e.IsBrush = index, isBrush && err == nil
	case "targetname":
		e.Name = value
	case "target":
		e.Target = value
	case "killtarget":
		e.KillTarget = value
	case "master":
		e.Master = value
	case "message":
		e.Message = value
	case "LightningStart":
		e.BeamStart = value
	case "LightningEnd", "LaserTarget":
		e.BeamEnd = value
	case "globalstate":
		e.HasGlobalState = value != ""
	case "landmark":
		e.HasLandmark = value != ""
	default:
		e.setNumber(key, looseVec(value))
	}
}

func (e *Entity) setNumber(key string, v physics.Vec3) {
	switch key {
	case "origin":
		e.Origin = v
	case "angles":
		e.Angles = v
	case "angle":
		e.Angles = physics.Vec3{Y: v.X}
	case "spawnflags":
		e.Flags = Flags(v.X)
	case "skin":
		e.Skin = int(v.X)
	case "rendermode":
		e.RenderMode = int(v.X)
	case "renderamt":
		e.RenderAmount = v.X
	case "item":
		e.Item = int(v.X)
	case "material":
		e.Material = int(v.X)
	case "speed":
		e.Speed = v.X
	case "wait":
		e.Wait = v.X
	case "delay":
		e.Delay = v.X
	case "lip":
		e.Lip = v.X
	case "distance":
		e.Distance = v.X
	case "height":
		e.Height = v.X
	case "dmg":
		e.Damage = v.X
	case "damage":
		e.BeamDamage = v.X
	case "health":
		e.Health = v.X
	case "gravity":
		e.Gravity = v.X
	case "modifier":
		e.Modifier = v.X
	case "movesnd", "stopsnd":
		e.HasSound = e.HasSound || v.X != 0
	}
}

// largestNumber keeps sums and products of a map's numbers finite.
const largestNumber = 1 << 24

// looseVec reads up to three numbers. As in the game, what is no number is 0.
func looseVec(text string) physics.Vec3 {
	var xyz [3]float32
	count := 0
	for field := range strings.FieldsSeq(text) {
		if value, err := strconv.ParseFloat(field, 64); err == nil && value == value {
			xyz[count] = float32(min(max(value, -largestNumber), largestNumber))
		}
		if count++; count == len(xyz) {
			break
		}
	}
	return physics.Vec3{X: xyz[0], Y: xyz[1], Z: xyz[2]}
}

// Size returns the size of the brush model.
func (e *Entity) Size() physics.Vec3 { return e.Bounds.Max.Sub(e.Bounds.Min) }

// SpawnOrigin returns where the model is at first, given how angles become axes. Bounds must be set.
func (e *Entity) SpawnOrigin(axesOf func(angles physics.Vec3) Axes) physics.Vec3 {
	if e.Flags.Has(DoorStartsOpen) && (e.Class == "func_door" || e.Class == "func_water" || e.Class == "momentary_door") {
		return e.Slid(e.Direction(axesOf), e.Lip)
	}
	return e.Origin
}
