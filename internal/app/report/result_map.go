package report

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
)

// mapTrouble says why a result that was decoded with this error cannot keep its
// plan, or returns nil.
func mapTrouble(answer Answer, err error) *results.MapError {
	if unread, ok := errors.AsType[*results.MapError](err); ok {
		state := "can no longer be read"
		if errors.Is(unread, fs.ErrNotExist) {
			state = "is missing"
		}
		return &results.MapError{Path: unread.Path, Err: fmt.Errorf("its map %s: %w", state, unread)}
	}
	head := answer.Head()
	path := head.MapPath()
	if err != nil || path == "" {
		return nil
	}
	if head.MapDigest != "" && head.MapDigest != head.Tape.Map.Digest || !playsAsSaved(answer, head.replay()) {
		return &results.MapError{Path: path, Err: fmt.Errorf("its map has changed: %s is not the one that the plan was made on", path)}
	}
	return nil
}

// playsAsSaved serves a result that has no digest.
func playsAsSaved(answer Answer, trace *plan.Trace) bool {
	if trace == nil {
		return false
	}
	switch a := answer.(type) {
	case *Route:
		return a.RouteResult == nil || trace.End().Origin == a.End
	case *Improve:
		return a.ImproveResult == nil || a.RouteResult == nil || trace.End().Origin == a.End
	case *Replay:
		return slices.EqualFunc(a.States, trace.States, func(saved ReplayState, now plan.State) bool { return saved.Origin == now.Origin })
	default:
		return true
	}
}

// MapPath returns the file of the plan's map, even if the plan is left out, or "".
func (h *Header) MapPath() string {
	switch {
	case h.lost != nil:
		return h.lost.Path
	case h.Tape.Plan != nil && h.Tape.Map != nil:
		return h.Tape.Map.Path
	default:
		return ""
	}
}

// NamedFiles returns the files that an answer names, if it was saved in that folder.
func NamedFiles(answer Answer, folder string) (paths []string) {
	if path := answer.Head().MapPath(); path != "" {
		paths = append(paths, path)
	}
	if improved, ok := answer.(*Improve); ok {
		paths = append(paths, filepath.Join(folder, improved.File))
	}
	return paths
}

// LostPlan returns why a saved result was opened without its plan, or nil.
func (h *Header) LostPlan() error {
	if h.lost == nil {
		return nil
	}
	return h.lost
}
