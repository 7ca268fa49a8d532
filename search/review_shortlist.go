package search

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/search/internal/review"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// shortlist numbers the jumps of a review, and keeps the frames of the few that
// may be chosen.
type shortlist struct {
	asked []int
	most  int
	all   []*ReviewedJump
	kept  []candidate
}

type candidate struct {
	*ReviewedJump
	clip review.Clip
}

func (s *shortlist) add(found recorded.Jump, ledger review.Ledger, clip review.Clip) error {
	if len(s.all) == maxRecordedJumps {
		return fault.BadInput("the recording has more jumps than the limit of %d", maxRecordedJumps)
	}
	jump := &ReviewedJump{Number: len(s.all) + 1, Jump: found, ledger: ledger}
	if len(s.all) > 0 {
		last := s.all[len(s.all)-1]
		last.hopsOn = leadsInto(last, jump)
		last.LeadIn = last.hopsOn && last.Technique.FromRunUp()
		jump.followsHop = last.hopsOn && !last.LeadIn && !jump.Technique.Drops()
	}
	s.all = append(s.all, jump)
	if len(s.asked) > 0 {
		if slices.Contains(s.asked, jump.Number) {
			s.kept = append(s.kept, candidate{jump, clip.Clone()})
		}
		return nil
	}
	// Only now is it known whether the last jump was a lead-in.
	if s.kept = s.chosen(); len(s.kept) < s.most || byWorth(jump, s.kept[s.most-1].ReviewedJump) < 0 {
		s.kept = append(s.kept, candidate{jump, clip.Clone()})
	}
	return nil
}

// leadsInto is false if only a stray notch of the wheel made a short hop after
// a long jump.
func leadsInto(first, next *ReviewedJump) bool {
	const fairHop = 0.85
	return next.AfterJump && (!first.Technique.FromRunUp() || next.Distance > fairHop*first.Distance)
}

// byWorth puts the longest first, then lead-ins, then jumps that went up.
func byWorth(a, b *ReviewedJump) int {
	rank := func(j *ReviewedJump) int {
		return slices.Index([]bool{!j.LeadIn && j.Landing != recorded.Higher, j.Landing != recorded.Higher, true}, true)
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(b.Distance, a.Distance))
}

// chosen returns the jumps in the order that they were asked for, or by worth.
func (s *shortlist) chosen() []candidate {
	if len(s.asked) > 0 {
		slices.SortFunc(s.kept, func(a, b candidate) int { return slices.Index(s.asked, a.Number) - slices.Index(s.asked, b.Number) })
		return s.kept
	}
	slices.SortStableFunc(s.kept, func(a, b candidate) int { return byWorth(a.ReviewedJump, b.ReviewedJump) })
	return s.kept[:min(len(s.kept), s.most)]
}
