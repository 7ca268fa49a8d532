package results

import (
	"encoding/csv"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// maxTapeBytes has room for a trace of plan.MaxFrames frames.
const maxTapeBytes = 256 * textfile.MiB

// ReadTape reads a tape, or the input of a trace.
func ReadTape(path string) (*plan.Plan, error) {
	p, err := readTape(path)
	return p, filekind.Explain(path, err, filekind.Tape)
}

func readTape(path string) (*plan.Plan, error) {
	text, err := textfile.Read(path, maxTapeBytes)
	if err != nil {
		return nil, err
	}
	p, err := parseTape(text, folderOf(path))
	if err != nil {
		return nil, fault.BadInput("%s: %w", path, err)
	}
	return p, nil
}

// ParseTape reads a tape from text with "\n" line ends. A map is looked for
// from the working directory.
func ParseTape(text string) (*plan.Plan, error) { return parseTape(text, "") }

func parseTape(text, folder string) (*plan.Plan, error) {
	return (&tapeReader{header: tapeHeader{folder: folder}}).parse(text)
}

func (r *tapeReader) parse(text string) (*plan.Plan, error) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if err := r.read(number, strings.TrimRight(line, "\n")); err != nil {
			return nil, err
		}
	}
	if r.columns == nil {
		if _, err := r.header.plan(); err != nil && len(r.header.entries) > 0 {
			return nil, err
		}
		return nil, fault.BadInput("no row of column names, such as %s", strings.Join(inputColumns(plan.CS16), ","))
	}
	return r.plan, nil
}

// tapeReader takes a tape line by line.
type tapeReader struct {
	header    tapeHeader
	plan      *plan.Plan
	separator rune
	// columns names each cell of a row. Cells that are not input have no name.
	columns []string
	// states, if set, also reads the state columns of a trace.
	states *stateReader
}

// brokenCell is a spreadsheet's error in a row's first cell, which is no comment: skipping it would lose a frame.
var brokenCell = regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])"?[,;\t]`)

func (r *tapeReader) read(number int, line string) error {
	bare := strings.Trim(line, cellPadding)
	var err error
	switch {
	case bare == "", strings.HasPrefix(bare, "```"):
	case bare[0] == '#' && r.columns == nil:
		err = r.header.add(number, bare[1:])
	case bare[0] == '#' && !brokenCell.MatchString(bare):
		if key, _, ok := headerEntry(bare[1:]); ok && r.header.knows(key) {
			err = fault.BadInput("%q belongs above the row of column names", key)
		}
	case r.columns != nil:
		err = r.readFrame(line)
	default:
		separator, names, ok := columnNames(line)
		if !ok {
			err = r.header.checkTitle(bare)
			break
		}
		if r.plan, err = r.header.plan(); err != nil {
			return err
		}
		r.separator = separator
		r.states.setColumns(names)
		err = r.setColumns(names)
	}
	if err != nil {
		return fault.BadInput("line %d: %w", number, err)
	}
	return nil
}

// columnNames recognises the row of column names, and the separator that it uses.
func columnNames(line string) (separator rune, names []string, ok bool) {
	for _, separator := range ",;\t| " {
		names, err := splitCells(strings.ToLower(line), separator)
		known := 0
		for _, name := range names {
			if slices.Contains(inputColumns(plan.CS16), name) {
				known++
			}
		}
		if err == nil && known >= 2 && (separator != ' ' || slices.Contains(names, "msec")) {
			return separator, names, true
		}
	}
	return 0, nil, false
}

func splitCells(line string, separator rune) ([]string, error) {
	if separator == ' ' {
		return strings.Fields(line), nil
	}
	row := strings.Split(line, string(separator))
	if strings.Contains(line, `"`) {
		reader := csv.NewReader(strings.NewReader(strings.TrimRight(line, " ")))
		reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
		var err error
		if row, err = reader.Read(); err != nil {
			return nil, fault.BadInput("the quotes do not pair up")
		}
	}
	for i := range row {
		if row[i] = strings.TrimSpace(row[i]); separator == ';' {
			// Spreadsheets part cells with semicolons where the comma is the decimal mark.
			row[i] = strings.Replace(row[i], ",", ".", 1)
		}
	}
	return row, nil
}

// setColumns needs every input column: one that is misspelt must not pass as 0.
func (r *tapeReader) setColumns(names []string) error {
	game := r.plan.Settings.Game
	inputs := inputColumns(game)
	for len(names) > 0 && names[len(names)-1] == "" {
		names = names[:len(names)-1]
	}
	r.columns = make([]string, len(names))
	var others []string
	isInput := func(name string) bool { return slices.Contains(inputs, name) || name == useColumn && game == plan.CS16 }
	for i, name := range names {
		switch {
		case isInput(name) && slices.Contains(r.columns, name):
			return fault.BadInput("there are two columns named %q", name)
		case isInput(name):
			r.columns[i] = name
		case slices.Contains(inputColumns(plan.CS16), name):
			return fault.BadInput("column %q is for cs16: in %s, up is the jump and crouch key", name, game)
		case !slices.Contains(stateColumns(game), name):
			others = append(others, name)
		}
	}
	if slip, ok := fault.Nearest(useColumn, others); ok && r.plan.Live != nil && game == plan.CS16 && !slices.Contains(r.columns, useColumn) {
		return fault.BadInput("unknown column %s: did you mean %q?", fault.Quote(slip), useColumn)
	}
	for _, name := range inputs {
		if slices.Contains(r.columns, name) {
			continue
		}
		if slip, ok := fault.Nearest(name, others); ok {
			return fault.BadInput("unknown column %s: did you mean %q?", fault.Quote(slip), name)
		}
		return fault.BadInput("no column named %q: a %s tape has %s", name, game, strings.Join(inputs, ", "))
	}
	return nil
}

func (r *tapeReader) readFrame(line string) error {
	row, err := splitCells(line, r.separator)
	if err != nil {
		return err
	}
	if len(row) > len(r.columns) && strings.Join(row[len(r.columns):], "") != "" {
		return fault.BadInput("%d cells under %d columns: is a decimal comma splitting a number?", len(row), len(r.columns))
	}
	if len(r.plan.Inputs) == plan.MaxFrames {
		return fault.BadInput("more frames than the limit of %d", plan.MaxFrames)
	}
	var in physics.Input
	for i, name := range r.columns {
		if name == "" {
			continue
		}
		if i < len(row) {
			err = setCell(&in, &r.plan.Settings, name, row[i])
		} else {
			err = fault.BadInput("%d cells under %d columns: %s is missing", len(row), len(r.columns), name)
		}
		// In a still world use does nothing, and a version 1 tape may have any column of that name.
		if err != nil && (name != useColumn || r.plan.Live != nil) {
			return err
		}
	}
	r.plan.Inputs = append(r.plan.Inputs, in)
	r.states.read(row)
	return nil
}

func setCell(in *physics.Input, settings *plan.Settings, column, cell string) error {
	if column == "pitch" || column == "yaw" {
		// No angle has thousands, so its comma is a decimal one.
		cell = strings.Replace(cell, ",", ".", 1)
	}
	value, err := textfile.Number(column, cell)
	if err != nil {
		return err
	}
	whole := func(low, high int) int {
		if err = fault.Range(column, value, float64(low), float64(high)); err == nil && value != math.Trunc(value) {
			err = fault.BadInput("%s must be a whole number, not %s", column, cell)
		}
		return int(value)
	}
	game := settings.Game
	most, least := game.MaxMove(), -game.MaxMove()
	if game == plan.Q3 && settings.Q3.Rules.IsDefrag() {
		// Its demos have this value, which it takes for the next.
		least--
	}
	switch column {
	case "msec":
		in.Msec = uint16(whole(1, game.MaxMsec()))
	case "pitch":
		in.Pitch = physics.AngleFromDegrees(value)
	case "yaw":
		in.Yaw = physics.AngleFromDegrees(value)
	case "forward":
		in.Forward = int16(whole(least, most))
	case "side":
		in.Side = int16(whole(least, most))
	case "up":
		in.Up = int16(whole(least, most))
	case "jump":
		in.Jump = whole(0, 1) == 1
	case "duck":
		in.Duck = whole(0, 1) == 1
	case useColumn:
		in.Use = whole(0, 1) == 1
	}
	return err
}
