package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// resultVersion is the format of the JSON that answers are written in.
const resultVersion = 1

// Answer is what a command found. Its JSON encoding is the result file: each
// answer embeds a Header, the question's options and the search's figures. Its
// plots are those of its plan, unless it has a charts method of its own.
type Answer interface {
	// Head returns the part that all answers share.
	Head() *Header
	// Document lays the answer out for people.
	Document() Document
}

// Header is the part that all answers share.
type Header struct {
	FormatVersion int    `json:"format_version"`
	Program       string `json:"program"`
	Command       string `json:"command"`
	// Warnings say why the answer may not hold in the game, or is not complete.
	Warnings []string `json:"warnings,omitempty"`
	// MapDigest identifies the file of the map that the plan was made on.
	MapDigest string `json:"map_sha256,omitempty"`
	// Tape is the best plan, if the question has one.
	Tape Tape `json:"tape,omitzero"`
	// MoreTapes are further plans, in the order that the answer lists them.
	MoreTapes []Tape `json:"more_tapes,omitempty"`

	// lost says why a saved result was opened without its plan.
	lost *results.MapError
}

func newHeader(command string, best *plan.Plan) Header {
	header := Header{FormatVersion: resultVersion, Program: "hopsolve " + results.Version(), Command: command}
	if header.setPlan(best); best != nil {
		header.Warnings = best.Map.Warnings()
	}
	return header
}

func (h *Header) setPlan(best *plan.Plan) {
	if h.Tape, h.MapDigest = (Tape{best}), ""; best != nil && best.Map != nil {
		h.MapDigest = best.Map.Digest
	}
}

// Head returns h.
func (h *Header) Head() *Header { return h }

// replay returns the trace of the best plan, or nil if there is none to play.
func (h *Header) replay() *plan.Trace {
	if h.Tape.Plan == nil {
		return nil
	}
	trace, _ := h.Tape.Replay()
	return trace
}

// Tape is a plan that JSON holds as the text of its tape.
type Tape struct{ *plan.Plan }

// MarshalText returns the tape.
func (t Tape) MarshalText() ([]byte, error) {
	var text strings.Builder
	err := results.WriteTape(&text, t.Plan)
	return []byte(text.String()), err
}

// UnmarshalText reads a tape.
func (t *Tape) UnmarshalText(text []byte) (err error) {
	t.Plan, err = results.ParseTape(string(text))
	return err
}

// WriteJSON writes an answer as one JSON document.
func WriteJSON(w io.Writer, answer Answer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(answer)
}

// WriteText writes an answer for a terminal: a replay as its trace, and any
// other as its document.
func WriteText(w io.Writer, answer Answer) error {
	if replay, ok := answer.(*Replay); ok {
		return results.WriteTrace(w, replay.trace)
	}
	return answer.Document().WriteText(w)
}

// describeGame names the game, the frame length and every unusual setting.
func describeGame(rules search.Rules) string {
	parts := []string{cmp.Or(string(rules.Settings.Q3.Rules), string(rules.Settings.Game)), fmt.Sprintf("%d ms frames", rules.Msec)}
	for _, setting := range rules.Settings.Changed() {
		parts = append(parts, fmt.Sprintf("%s %v", setting.Name, setting.Value))
	}
	return strings.Join(parts, ", ")
}

// describeRules adds the profile and its limits to describeGame.
func describeRules(rules search.Rules) string {
	profile := rules.Profile
	var limits []string
	if profile.Strafes > 0 {
		limits = append(limits, "at most "+counted(profile.Strafes, "strafe"))
	}
	if profile.Name == objectives.Human {
		limits = append(limits, fmt.Sprintf("%v° a frame", profile.MaxTurn))
	}
	if profile.Efficiency < 100 {
		limits = append(limits, fmt.Sprintf("%v%% efficiency", profile.Efficiency))
	}
	text := fmt.Sprintf("%s, profile %s", describeGame(rules), profile.Name)
	switch {
	case profile.Skill != "":
		text = fmt.Sprintf("%s, skill %s", describeGame(rules), profile.Skill)
	case !profile.Flawless():
		text = describeGame(rules) + ", your hands"
	}
	if limits != nil {
		text += " (" + strings.Join(limits, ", ") + ")"
	}
	if profile.Name == objectives.Human && profile.Flawless() {
		text += ": flawless; --skill gives a real player"
	}
	return text
}

// Ending is the part of an answer that says whether its search finished. A saved result
// may have this and no reason for stopping, so documents go by it.
type Ending struct {
	CutShort bool `json:"cut_short"`
}

func endingOf(work search.Work) Ending { return Ending{work.Stop.CutShort()} }

func (e Ending) ending() Ending { return e }

// endingNotes warns of a search that did not finish.
func (e Ending) endingNotes() []string {
	if e.CutShort {
		return []string{"Cut short: this is the best plan found so far."}
	}
	return nil
}

// noVerdict stands for what a search that was cut short cannot say.
const noVerdict = "not known: the search was cut short"

// describeBound says how far the optimum can be from a value. A human's limits lower the
// bound, so that a machine may pass it.
func describeBound(value, bound float64, profile objectives.Profile) string {
	whose := "plan"
	if profile.Name == objectives.Human {
		whose = "plan of this human"
	}
	text := fmt.Sprintf("%s: no %s gains more than %s", figure(bound), whose, figure(bound-value))
	if value > 0 {
		text += fmt.Sprintf(" (%.2f%%)", 100*(bound-value)/value)
	}
	return text
}
