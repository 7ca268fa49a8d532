package results

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// tapeVersion is the format that is written, and the newest that is read. Version 2 adds the live
// world and the use button, version 3 slopes and ladders, version 4 Quake 3's solid entities and
// escaped map names, and version 5 the rules of a server and a course, a .ent file's text, and Quake 3's
// rules, live world, archives, patches and liquids.
const tapeVersion = 5

// tapeBanner carries the version as a comment, which other simulators skip.
const tapeBanner = "hopsolve tape, format version"

func inputColumns(game plan.Game) []string {
	columns := []string{"msec", "pitch", "yaw", "forward", "side", "up"}
	if game == plan.CS16 {
		columns = append(columns, "jump", "duck")
	}
	return columns
}

func stateColumns(game plan.Game) []string {
	columns := []string{"x", "y", "z", "vx", "vy", "vz", "ground", "ducked"}
	if game == plan.CS16 {
		columns = append(columns, "in_duck", "duck_time", "fuser2", "ladder", "water")
	}
	return columns
}

// useColumn is the one input column that a tape may leave out.
const useColumn = "use"

// worldColumns are the state columns that a plan's world adds.
func worldColumns(p *plan.Plan) []string {
	live := p.Live
	if p.Settings.Game == plan.Q3 {
		return q3Columns(p)
	}
	if live == nil {
		return nil
	}
	columns := []string{"health", "bx", "by", "bz", "on"}
	if live.Watch != 0 {
		columns = append(columns, "wx", "wy", "wz", "wturn", "wstate")
	}
	return columns
}

func hasUseColumn(p *plan.Plan) bool {
	return p.Settings.Game == plan.CS16 && (p.Live != nil || shapesOf(p) != nil || slices.ContainsFunc(p.Inputs, func(in physics.Input) bool { return in.Use }))
}

// WriteTape writes a plan as a tape. It names a map by its absolute path, which
// holds wherever the text ends up; SaveTape names it by a relative one. A start
// that is a moment of another run is written as the frames that lead to it.
func WriteTape(w io.Writer, p *plan.Plan) error { return writeFrames(w, "", p, nil) }

// WriteTrace writes a plan with the state after each frame.
func WriteTrace(w io.Writer, trace *plan.Trace) (err error) {
	if trace.Start.LeadIn() != nil {
		if trace, err = trace.Whole().Replay(); err != nil {
			return err
		}
	}
	return writeFrames(w, "", trace.Plan, trace)
}

func writeFrames(w io.Writer, folder string, p *plan.Plan, trace *plan.Trace) error {
	p = p.Whole()
	out, game, withUse := bufio.NewWriter(w), p.Settings.Game, hasUseColumn(p)
	writeHeader(out, folder, p)
	columns := inputColumns(game)
	if withUse {
		columns = append(columns, useColumn)
	}
	var added []string
	if trace != nil {
		added = worldColumns(p)
		columns = slices.Concat(columns, stateColumns(game), added)
	}
	fmt.Fprintln(out, strings.Join(columns, ","))
	var row cells
	for frame, in := range p.Inputs {
		if row = row[:0].input(game, in); withUse {
			row = row.flags(in.Use)
		}
		if trace != nil {
			row = row.state(game, &trace.States[frame])
		}
		if added != nil && game == plan.Q3 {
			row = row.q3State(trace, frame)
		} else if added != nil {
			row = row.liveState(&trace.LiveStates[frame], p.Live.Watch != 0)
		}
		row[len(row)-1] = '\n'
		if _, err := out.Write(row); err != nil {
			return err
		}
	}
	return out.Flush()
}

func writeHeader(w io.Writer, folder string, p *plan.Plan) {
	entry := func(key string, values ...float32) { fmt.Fprintf(w, "# %s = %s\n", key, spaced(values...)) }
	fmt.Fprintf(w, "# game = %s\n# %s %d\n", p.Settings.Game, tapeBanner, tapeVersion)
	writeShapes(w, shapesOf(p))
	if writeMapName(w, mapName(folder, p)); p.Map != nil && p.Map.Digest != "" {
		fmt.Fprintf(w, "# %s %s\n", digestComment, p.Map.Digest)
	}
	if p.Settings.Game == plan.Q3 {
		writeQ3Header(w, p)
	} else if p.Live != nil {
		writeLiveHeader(w, p)
	}
	for _, b := range p.Boxes {
		fmt.Fprintf(w, "# box = %s\n", boxText(b))
	}
	writeLimits(w, p.Limits)
	start := p.Start
	entry("origin", start.Origin.X, start.Origin.Y, start.Origin.Z)
	entry("velocity", start.Velocity.X, start.Velocity.Y, start.Velocity.Z)
	if start.Stamina != 0 {
		entry("fuser2", start.Stamina)
	}
	if start.Ducked {
		entry("ducked", 1)
	}
	if p.Teleports && p.Live == nil {
		entry("teleports", 1)
	}
	for _, setting := range p.Settings.Changed() {
		entry(setting.Name, setting.Value)
	}
	writeEntities(w, p.Map)
}

// spaced returns numbers as a header has them.
func spaced(values ...float32) string {
	row := cells(nil).numbers(values...)
	return strings.ReplaceAll(string(row[:len(row)-1]), ",", " ")
}

func boxText(b physics.Box) string {
	return spaced(b.Min.X, b.Min.Y, b.Min.Z, b.Max.X, b.Max.Y, b.Max.Z)
}

// cells is a CSV row in the making, with a comma after every cell.
type cells []byte

func (c cells) numbers(values ...float32) cells {
	// Nine digits give the same float32 back; adding 0 drops the sign of −0.
	for _, value := range values {
		c = append(strconv.AppendFloat(c, float64(value)+0, 'g', 9, 64), ',')
	}
	return c
}

func (c cells) flags(values ...bool) cells {
	for _, value := range values {
		digit := byte('0')
		if value {
			digit = '1'
		}
		c = append(c, digit, ',')
	}
	return c
}

func (c cells) input(game plan.Game, in physics.Input) cells {
	c = c.numbers(float32(in.Msec), float32(in.Pitch.Signed()), float32(in.Yaw.Degrees()),
		float32(in.Forward), float32(in.Side), float32(in.Up))
	if game == plan.CS16 {
		c = c.flags(in.Jump, in.Duck)
	}
	return c
}

func (c cells) state(game plan.Game, s *plan.State) cells {
	c = c.numbers(s.Origin.X, s.Origin.Y, s.Origin.Z, s.Velocity.X, s.Velocity.Y, s.Velocity.Z).flags(s.OnGround, s.Ducked)
	if game == plan.CS16 {
		c = c.flags(s.InDuck).numbers(s.DuckTime, s.Stamina).flags(s.Climbing).numbers(float32(s.Water))
	}
	return c
}

func (c cells) liveState(s *plan.LiveState, watched bool) cells {
	if c = c.numbers(s.Health, s.Base.X, s.Base.Y, s.Base.Z, float32(s.On)); !watched {
		return c
	}
	w, state := &s.Watched, float32(0)
	if !w.Solid {
		state = -1
	} else if w.Pressed {
		state = 1
	}
	return c.numbers(w.Origin.X, w.Origin.Y, w.Origin.Z, w.Turn, state)
}
