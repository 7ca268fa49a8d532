package results

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// tapeHeader collects the "# key = value" lines. They are applied once all are
// known, since the game may come after its settings.
type tapeHeader struct {
	entries []tapeEntry
	// version is that of the banner, or 0.
	version int
	// folder is where the path of a map starts.
	folder string
	// mapError, if set, receives the error of a map that cannot be read, and the
	// tape is read without it.
	mapError *error
	// locate, if set, replaces the map, whose digest the tape may give.
	locate func(NamedMap) (MapFile, error)
	digest string
}

type tapeEntry struct {
	line       int
	key, value string
	// escaped marks a map that was given under escapedMapKey.
	escaped bool
}

var (
	entryPattern  = regexp.MustCompile(`^[\s,;"]*([A-Za-z_][\w-]*)[\s,;"]*=[\s,;"]*(.*)$`)
	slipPattern   = regexp.MustCompile(`^\s*([A-Za-z][\w ]*?)\s*[:=\s]\s*("?[-+.\d][-+.,\d\s"]*)$`)
	bannerPattern = regexp.MustCompile(`(?i)^\s*hopsolve tape[\s,;"]+format version (\d+)`)
	headerKeys    = []string{"game", "box", mapKey, escapedMapKey, "origin", "velocity", "fuser2", "ducked", "teleports", rulesKey}
	repeatingKeys = []string{"box", "gone", slopeKey, ladderKey, failKey, avoidKey, bhopKey, entKey}
	// ruleKeys came with rulesVersion. In an older tape "# fail 3" is a comment.
	ruleKeys = []string{serverKey, timerKey, failKey, avoidKey, bhopKey, blockTimeKey, entKey, worldKey, entryKey}
)

const (
	rulesVersion = 5
	// maxEntries has room for each box as a bhop block, and for a .ent file.
	maxEntries = 4 * plan.MaxBoxes
)

// headerEntry splits what follows a "#". Anything else there is a comment.
func headerEntry(text string) (key, value string, ok bool) {
	match := entryPattern.FindStringSubmatch(text)
	if match == nil {
		return "", "", false
	}
	return strings.ToLower(match[1]), match[2], true
}

// knows takes the keys of a live world for keys only once the header has spoken of
// entities. In a version 1 tape, "# blocks 3" is a comment.
func (h *tapeHeader) knows(key string) bool {
	if slices.Contains(ruleKeys, key) {
		return h.version >= rulesVersion
	}
	if slices.Contains(liveKeys, key) {
		_, spoken := h.find(entitiesKey)
		return spoken
	}
	return slices.ContainsFunc(slices.Concat(headerKeys, plan.Defaults(plan.CS16).Names(), plan.Defaults(plan.Q3).Names()), func(known string) bool {
		return strings.EqualFold(known, key) && key != rulesKey
	})
}

func (h *tapeHeader) add(line int, text string) error {
	if match := bannerPattern.FindStringSubmatch(text); match != nil {
		version, err := strconv.Atoi(match[1])
		if err != nil || version > tapeVersion {
			return fault.BadInput("tape format %s is newer than this program, which reads up to %d", match[1], tapeVersion)
		}
		h.version = version
	}
	if match := digestPattern.FindStringSubmatch(text); match != nil {
		h.digest = strings.ToLower(match[1])
	}
	if key, value, ok := headerEntry(text); ok {
		if len(h.entries) > maxEntries {
			return fault.BadInput("more boxes than the limit of %d", plan.MaxBoxes)
		}
		entry := tapeEntry{line: line, key: key, value: value}
		if key == escapedMapKey {
			entry.key, entry.escaped = mapKey, true
		}
		h.entries = append(h.entries, entry)
		return nil
	}
	return h.checkComment(text)
}

// checkComment refuses a comment that is a known key and numbers, as when a
// setting is pasted from the console. Skipping it would lose the setting.
func (h *tapeHeader) checkComment(text string) error {
	if match := slipPattern.FindStringSubmatch(text); match != nil {
		if key := strings.ToLower(strings.Join(strings.Fields(match[1]), "_")); h.knows(key) {
			return fault.BadInput("this looks like a header line: write \"# %s = %s\"", key, strings.Trim(match[2], `" `))
		}
	}
	return nil
}

// checkTitle lets free text stand above the columns, unless skipping it would
// lose a header entry or a frame.
func (h *tapeHeader) checkTitle(text string) error {
	if key, _, ok := headerEntry(text); ok && key != "sep" {
		return fault.BadInput("a header line starts with #, as in \"# %s = …\"", key)
	}
	if strings.Trim(text, "0123456789+-.,; \t\"") == "" && strings.ContainsAny(text, ",;\t") {
		return fault.BadInput("a frame before the row of column names, such as %s", strings.Join(inputColumns(plan.CS16), ","))
	}
	return nil
}

func (h *tapeHeader) find(key string) (tapeEntry, bool) {
	if i := slices.IndexFunc(h.entries, func(e tapeEntry) bool { return e.key == key }); i >= 0 {
		return h.entries[i], true
	}
	return tapeEntry{}, false
}

// plan returns the plan that the header describes, with no frames yet.
func (h *tapeHeader) plan() (*plan.Plan, error) {
	entry, ok := h.find("game")
	if !ok {
		return nil, fault.BadInput(`the header does not name the game: add "# game = cs16" or "# game = q3"`)
	}
	game, err := fault.Choose("game", entry.value, plan.Games())
	if err != nil {
		return nil, fault.BadInput("line %d: %w", entry.line, err)
	}
	p := &plan.Plan{Settings: plan.Defaults(game)}
	if err := fault.First(h.chooseWorld(p), h.chooseRules(p), h.buildMap(p)); err != nil {
		return nil, err
	}
	entities, err := h.entities(game)
	if err != nil {
		return nil, err
	}
	for _, entry := range h.entries {
		if err := fault.First(h.checkRepeat(entry), h.apply(p, entry, entities)); err != nil {
			return nil, fault.BadInput("line %d: %w", entry.line, err)
		}
	}
	for _, entry := range h.entries {
		// The models that these keys name are the map's, which may come after them.
		if err := h.applyLive(p, entry); err != nil {
			return nil, fault.AtLine(entry.line, err)
		}
	}
	if _, ok := h.find("origin"); !ok {
		return nil, fault.BadInput(`the header does not give the start: add a line such as "# origin = 0 0 36.03125"`)
	}
	if err := h.readLimits(p); err != nil {
		return nil, err
	}
	return p, nil
}

func (h *tapeHeader) checkRepeat(e tapeEntry) error {
	if slices.Contains(repeatingKeys, e.key) {
		return nil
	}
	if first, _ := h.find(e.key); first.value != e.value {
		return fault.BadInput("%s already has another value on line %d", e.key, first.line)
	}
	return nil
}

func (h *tapeHeader) apply(p *plan.Plan, e tapeEntry, entities string) error {
	var err error
	switch e.key {
	case "game", rulesKey, slopeKey, ladderKey:
	case mapKey:
		err = h.loadMap(p, e, entities)
	case "box":
		err = addBox(p, e.value)
	case "origin":
		p.Start.Origin, err = ParseVec(e.key, e.value)
	case "velocity":
		p.Start.Velocity, err = ParseVec(e.key, e.value)
	default:
		if slices.Contains(liveKeys, e.key) || slices.Contains(ruleKeys, e.key) {
			return nil
		}
		if !h.knows(e.key) {
			return fault.Unknown("header key", e.key, slices.Concat(headerKeys, []string{slopeKey, ladderKey}, liveKeys, ruleKeys, p.Settings.Names()))
		}
		err = setNumber(p, e)
	}
	return err
}

func (h *tapeHeader) loadMap(p *plan.Plan, e tapeEntry, entities string) error {
	path, err := mapPath(h.folder, e)
	entry, _ := h.find(entryKey)
	file := MapFile{path, entry.value}
	if err == nil && h.locate != nil {
		file, err = h.locate(NamedMap{file, h.digest})
	}
	if err != nil || p.Map != nil {
		return err
	}
	if p.Map, err = readTapeMap(file, p.Settings.Game, entities); err == nil {
		return nil
	}
	if err = (&MapError{file.Path, err}); h.mapError != nil {
		*h.mapError, err = fault.AtLine(e.line, err), nil
	}
	return err
}

func setNumber(p *plan.Plan, e tapeEntry) error {
	values, err := textfile.Numbers(e.key, e.value, 1)
	if err != nil {
		return err
	}
	switch value := float32(values[0]); e.key {
	case "fuser2":
		if p.Settings.Game != plan.CS16 {
			return fault.BadInput("fuser2 is a timer of cs16, but the game is %s", p.Settings.Game)
		}
		p.Start.Stamina = value
		return fault.Range(e.key, value, 0, 4*cs16.JumpStamina)
	case "ducked":
		if value != 0 && value != 1 {
			return fault.BadInput("ducked must be 0 or 1, not %v", value)
		}
		p.Start.Ducked = value == 1
		return nil
	case "teleports":
		if value != 0 && (value != 1 || p.Settings.Game != plan.CS16) {
			return fault.BadInput("teleports must be 0, or 1 for cs16, not %v", value)
		}
		p.Teleports = value == 1
		return nil
	default:
		return p.Settings.Set(e.key, value)
	}
}

func addBox(p *plan.Plan, text string) error {
	if len(p.Boxes) == plan.MaxBoxes {
		return fault.BadInput("more boxes than the limit of %d", plan.MaxBoxes)
	}
	box, err := parseBox("box", text)
	p.Boxes = append(p.Boxes, box)
	return err
}
