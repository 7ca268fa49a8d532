package results

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// entitiesKey asks for a live world, which the other liveKeys describe, or in
// Quake 3 for solidEntities.
const entitiesKey, solidEntities = "entities", "solid"

// serverKey names a live world's ruleset, and timerKey says whether its timer is running at the start.
const serverKey, timerKey, timerRunning = "server", "timer", "running"

var liveKeys = []string{entitiesKey, "blocks", "gone", "health", "watch"}

// chooseWorld makes the plan's world live, or its entities solid, if the header asks for that.
func (h *tapeHeader) chooseWorld(p *plan.Plan) error {
	entry, ok := h.find(entitiesKey)
	if !ok {
		return nil
	}
	kind, err := fault.Choose("kind of entities", entry.value, []string{"live", "still", solidEntities})
	switch game := p.Settings.Game; {
	case kind == solidEntities && game != plan.Q3:
		err = fault.BadInput("entities = solid is for q3: in %s they always block", game)
	case kind == "live":
		p.Live = new(server.Live)
	}
	p.SolidEntities = kind == solidEntities
	return fault.AtLine(entry.line, err)
}

// applyLive takes an entry that describes a live world, and passes over any other.
func (h *tapeHeader) applyLive(p *plan.Plan, e tapeEntry) error {
	// An entry is checked alone, so that an error has its line.
	var alone server.Live
	var err error
	switch e.key {
	case serverKey:
		alone.Server, err = fault.Choose("server", e.value, server.Rulesets())
	case timerKey:
		var state string
		state, err = fault.Choose("state of the timer", e.value, []string{timerRunning, "stopped"})
		alone.TimerRuns = state == timerRunning
	case "blocks":
		alone.Blocks, err = fault.Choose("kind of blocks", e.value, server.KindsOfBlocks())
	case "health":
		alone.Health, err = parseHealth(e.value)
	case "gone":
		alone.Gone, err = parseModels(e.key, e.value)
	case "watch":
		var models []int
		if models, err = parseModels(e.key, e.value); len(models) == 1 {
			alone.Watch = models[0]
		} else if err == nil {
			err = fault.BadInput("watch takes one model, such as *7, not %d", len(models))
		}
	default:
		return nil
	}
	if p.Settings.Game != plan.CS16 {
		return fault.BadInput("%s is for cs16, but the game is %s", e.key, p.Settings.Game)
	}
	if p.Live == nil {
		return fault.BadInput(`%s is for a live world: add "# entities = live"`, e.key)
	}
	if lostMap := h.mapError != nil && *h.mapError != nil; err == nil && !lostMap {
		err = alone.Validate(p.CS16Map())
	}
	*p.Live = server.Live{
		Server: cmp.Or(alone.Server, p.Live.Server), TimerRuns: alone.TimerRuns || p.Live.TimerRuns,
		Blocks: cmp.Or(alone.Blocks, p.Live.Blocks), Health: cmp.Or(alone.Health, p.Live.Health),
		Gone: append(p.Live.Gone, alone.Gone...), Watch: cmp.Or(alone.Watch, p.Live.Watch),
	}
	return err
}

func parseHealth(text string) (float32, error) {
	values, err := textfile.Numbers("health", text, 1)
	if err != nil {
		return 0, err
	}
	if values[0] < 1 {
		return 0, fault.BadInput("health must be at least 1, not %v", values[0])
	}
	return float32(values[0]), nil
}

// parseModels reads brush models, with or without their stars.
func parseModels(key, text string) (models []int, err error) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",; \t\"", r) }) {
		model, err := strconv.Atoi(strings.TrimPrefix(word, "*"))
		if err != nil || model < 1 {
			return nil, fault.BadInput("%s needs the brush model of an entity, such as *7, not %s", key, fault.Quote(word))
		}
		models = append(models, model)
	}
	return models, nil
}

// writeLiveHeader also spells out what the ruleset means, for a simulator that knows only the game.
func writeLiveHeader(w io.Writer, p *plan.Plan) {
	live := p.Live.On(p.CS16Map())
	fmt.Fprintf(w, "# %s = live\n", entitiesKey)
	if live.Server != "" {
		fmt.Fprintf(w, "# %s = %s\n", serverKey, live.Server)
	}
	if live.TimerRuns {
		fmt.Fprintf(w, "# %s = %s\n", timerKey, timerRunning)
	}
	if live.Blocks != "" {
		fmt.Fprintf(w, "# blocks = %s\n", live.Blocks)
	}
	if len(live.Gone) > 0 {
		fmt.Fprintf(w, "# gone = %s\n", modelList(live.Gone))
	}
	if live.Health != 0 {
		fmt.Fprintf(w, "# health = %s\n", decimal(live.Health))
	}
	if live.Watch != 0 {
		fmt.Fprintf(w, "# watch = *%d\n", live.Watch)
	}
}

func modelList(models []int) string {
	words := make([]string, len(models))
	for i, model := range models {
		words[i] = "*" + strconv.Itoa(model)
	}
	return strings.Join(words, " ")
}
