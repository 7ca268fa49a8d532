package report

import (
	"slices"

	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// FallsShort reports whether an answer is only a try: its plan does not reach the
// goal, or its search was cut short before it had one.
func FallsShort(answer Answer) bool {
	switch a := answer.(type) {
	case *Route:
		return a.RouteResult == nil || !a.Reached
	case *Improve:
		return a.ImproveResult == nil || FallsShort(a.route())
	case *Check:
		return a.CheckResult == nil || a.Lowest == search.NotFound
	case *Gap:
		crosses := func(row search.GapTechnique) bool { return row.Name == a.Technique && row.Verdict == search.Possible }
		return !slices.ContainsFunc(a.Techniques, crosses)
	case *Overbounce:
		return a.Best == nil && a.CutShort
	default:
		return false
	}
}

// SaveHands writes the hands that an answer has measured, if it has.
func SaveHands(path string, answer Answer) error {
	if review, ok := answer.(*Review); ok && review.Hands != nil {
		return results.SaveHands(path, *review.Hands)
	}
	return nil
}

// Verdict returns what a whole answer has found wrong, for the exit status, or nil.
func Verdict(answer Answer) error {
	if check, ok := answer.(*Check); ok && !check.CutShort {
		return check.verdict()
	}
	return nil
}

// WasStopped reports whether the search of an answer was cut short.
func WasStopped(answer Answer) bool {
	switch a := answer.(type) {
	case *Comparison:
		return a.Rival != nil && a.Rival.CutShort
	case *Improve:
		return a.CutShort && (FallsShort(a) || WasStopped(a.route()))
	case *Route:
		// One that arrives is meant to use all of its time.
		return a.CutShort && (FallsShort(a) || a.Stop != search.TimeUp || a.Rating != nil)
	}
	ended, ok := answer.(interface{ ending() Ending })
	return ok && ended.ending().CutShort
}
