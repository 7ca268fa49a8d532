package report

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// maxResultBytes has room for the replay of a tape of plan.MaxFrames frames.
const maxResultBytes = 512 * textfile.MiB

// resultKind is what a result file says of its own type.
type resultKind struct {
	FormatVersion int    `json:"format_version"`
	Command       string `json:"command"`
	Question      Asked  `json:"question"`
}

// restorer is an answer that needs more than its JSON holds, such as a trace.
type restorer interface{ restore() error }

// ErrNewerFormat marks a file that a later version of the program wrote.
var ErrNewerFormat = errors.New("upgrade hopsolve to read it")

func (kind resultKind) checkVersion() error {
	switch {
	case kind.FormatVersion > resultVersion:
		return fault.BadInput("this result is of format version %d, and this program reads up to %d: %w", kind.FormatVersion, resultVersion, ErrNewerFormat)
	case kind.FormatVersion < 1:
		return fault.BadInput("this is not a result of hopsolve: it has no format_version")
	default:
		return nil
	}
}

// ReadResult reads what WriteJSON or a batch wrote. If the plan's map has gone
// or changed, the answer has a warning and no plan.
func (c Catalogue) ReadResult(path string) (Answer, error) {
	answer, err := c.read(path)
	return answer, filekind.Explain(path, err, filekind.Result)
}

func (c Catalogue) read(path string) (Answer, error) {
	text, err := textfile.Read(path, maxResultBytes)
	if err != nil {
		return nil, err
	}
	answer, err := c.parse([]byte(text))
	if err != nil {
		return nil, fault.BadInput("%s: %w", path, err)
	}
	if head := answer.Head(); strings.Contains(text, jobKey) && parseJob([]byte(text)) == nil {
		head.Warnings = append(head.Warnings, "the file has changed since the batch wrote it, so its figures may be wrong")
	}
	return answer, nil
}

func (c Catalogue) parse(data []byte) (Answer, error) {
	var kind resultKind
	// A newer format may give a key another type, so its version is looked at first.
	if err := json.Unmarshal(data, &kind); err != nil && kind.FormatVersion <= resultVersion {
		return nil, fault.BadInput("this is not a whole result, as --json or a batch writes it: %w", err)
	}
	if err := kind.checkVersion(); err != nil {
		return nil, err
	}
	known, ok := c[kind.Command]
	if !ok {
		return nil, fault.Unknown("command", kind.Command, slices.Sorted(maps.Keys(c)))
	}
	answer := known.Blank(kind.Question)
	err := json.Unmarshal(data, answer)
	lost := mapTrouble(answer, err)
	if lost != nil {
		answer = known.Blank(kind.Question)
		err = json.Unmarshal(withoutTapes(data), answer)
		head := answer.Head()
		head.lost, head.Warnings = lost, append(head.Warnings, "the plan is left out, because "+lost.Error())
	}
	if err == nil {
		err = restore(answer)
	}
	if lost != nil && errors.Is(err, errNoTape) {
		return nil, fault.BadInput("this result cannot be shown, because %w", lost)
	}
	if err != nil {
		return nil, fault.BadInput("this result is damaged or incomplete: %w", err)
	}
	return answer, nil
}

// ParseResultOn reads a result whose map is now at some path, or at none.
func (c Catalogue) ParseResultOn(data []byte, mapPath string) (Answer, error) {
	var keys map[string]json.RawMessage
	var tapes struct {
		Best string   `json:"tape"`
		More []string `json:"more_tapes"`
	}
	if json.Unmarshal(data, &keys) == nil && json.Unmarshal(data, &tapes) == nil && tapes.Best != "" {
		for i, tape := range tapes.More {
			tapes.More[i] = results.WithMapAt(tape, mapPath)
		}
		// What was decoded cannot fail to encode.
		keys["tape"], _ = json.Marshal(results.WithMapAt(tapes.Best, mapPath))
		keys["more_tapes"], _ = json.Marshal(tapes.More)
		data, _ = json.Marshal(keys)
	}
	return c.parse(data)
}

func withoutTapes(data []byte) []byte {
	var keys map[string]json.RawMessage
	_ = json.Unmarshal(data, &keys)
	delete(keys, "tape")
	delete(keys, "more_tapes")
	data, _ = json.Marshal(keys)
	return data
}

// restore also lays the answer out once. An answer trusts its parts to agree,
// as a search's do and an edited file's may not.
func restore(answer Answer) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("its parts do not fit together")
		}
	}()
	if r, ok := answer.(restorer); ok {
		if err := r.restore(); err != nil {
			return err
		}
	}
	answer.Document()
	if slices.Contains(answer.Head().MoreTapes, Tape{}) {
		return errNoTape
	}
	return nil
}

var errNoTape = errors.New("it needs its tape and any map that the tape names")

func (r *Replay) restore() error {
	if r.trace = r.replay(); r.trace == nil {
		return errNoTape
	}
	return nil
}

func (a *Overbounce) restore() error {
	if a.Best == nil {
		return nil
	}
	if a.Best.Trace = a.replay(); a.Best.Trace == nil {
		return errNoTape
	}
	return nil
}
