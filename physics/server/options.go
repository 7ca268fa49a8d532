package server

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Blocks says what a server does with bhop blocks.
type Blocks string

// The kinds of server.
const (
	// SinkingBlocks is a plain server.
	SinkingBlocks Blocks = "sinking"
	// StillBlocks is one with the mpbhop plugin, which holds the blocks and sends
	// back a player who stays on one for more than BlockTime.
	StillBlocks Blocks = "still"
)

// KindsOfBlocks lists every value of Blocks.
func KindsOfBlocks() []Blocks { return []Blocks{StillBlocks, SinkingBlocks} }

// BlockTime is the seconds from the first stand on a still block until the
// plugin sends the player back.
const BlockTime = 0.25

// FullHealth is what a player spawns with, and what healing stops at.
const FullHealth = 100

// maxHealth keeps whole points of damage exact in a float32.
const maxHealth = 1_000_000

// Live are the options of a world whose entities act. The zero value is a plain
// server.
type Live struct {
	// Server names its rules. Without any it is the game alone.
	Server Ruleset
	// TimerRuns says that the timer has been started before the first frame, as for a part of a run.
	TimerRuns bool
	// Blocks, if it is empty, is StillBlocks on a Kreedz server and otherwise SinkingBlocks.
	Blocks Blocks
	// Health is the player's at the start. 0 means FullHealth.
	Health float32
	// Gone lists the brush models of entities that are removed before the first
	// frame, such as glass that has been shot.
	Gone []int
	// Watch is the brush model of an entity to report on, or 0. It changes nothing.
	Watch int
}

// Validate reports options that do not fit a map, which may be nil.
func (l *Live) Validate(m *world.Map) error {
	if l.Blocks != "" && !slices.Contains(KindsOfBlocks(), l.Blocks) {
		return fault.Unknown("kind of blocks", string(l.Blocks), KindsOfBlocks())
	}
	if l.Server != "" && !slices.Contains(Rulesets(), l.Server) {
		return fault.Unknown("server", string(l.Server), Rulesets())
	}
	err := fault.Range("health", cmp.Or(l.Health, FullHealth), 1, maxHealth)
	for _, model := range l.Gone {
		err = fault.First(err, checkModel("gone", m, model))
	}
	if l.Watch != 0 {
		err = fault.First(err, checkModel("watch", m, l.Watch))
	}
	return err
}

func checkModel(option string, m *world.Map, model int) error {
	if m == nil {
		return fault.BadInput("%s names the model *%d, but there is no map", option, model)
	}
	if !slices.ContainsFunc(entity.Of(m).All, func(e entity.Entity) bool { return e.IsBrush && e.Model == model }) {
		return fault.BadInput("%s: no entity of the map has the model *%d", option, model)
	}
	return nil
}

// Setup describes a Level.
type Setup struct {
	// Map, if any, comes before the Boxes in the world.
	Map   *world.Map
	Boxes []physics.Box
	// BhopBoxes marks the boxes, by index, that count as still blocks in a live world.
	BhopBoxes []bool
	// Live makes the entities act and falls hurt. Without it the world holds
	// still, and only its teleports act, if Teleports is set.
	Live      *Live
	Teleports bool
	// Q3, if set, is the whole world. Of the rest it only counts whether it is Live.
	Q3 *Q3
}
