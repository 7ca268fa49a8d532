package report

import (
	"fmt"
	"strings"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// tierOf rates a jump afresh, since an older saved result has a tier under any settings.
func tierOf(jump *search.JumpResult, rules search.Rules) objectives.Tier {
	return objectives.RatedJump{Technique: jump.Technique, Stats: jump.JumpStats, Settings: rules.Settings.CS16, Msec: rules.Msec}.Tier()
}

// tierCell is empty for a jump without a rank.
func tierCell(tier objectives.Tier) string { return strings.TrimPrefix(tier.Name, "none") }

func describeTier(tier objectives.Tier) string {
	if tierCell(tier) == "" {
		return ""
	}
	return fmt.Sprintf(" (%s, %s)", tier.Name, tier.Colour)
}

// tierNotes says why a jump has no tier, or not on every server. which names the
// techniques that this holds for, if there are others.
func tierNotes(tier objectives.Tier, which ...string) []string {
	if tier.Note == "" {
		return nil
	}
	verdict := "Not every server gives a tier"
	if tierCell(tier) == "" {
		verdict = "No tier"
	}
	if len(which) > 0 {
		verdict += " for " + strings.Join(which, ", ")
	}
	return []string{verdict + ": " + tier.Note + "."}
}

// tierNotes gives each reason once. tiers are those of a.Jumps.
func (a *AllJumps) tierNotes(tiers []objectives.Tier) (notes []string) {
	techniques := map[string][]string{}
	for i, tier := range tiers {
		techniques[tier.Note] = append(techniques[tier.Note], string(a.Jumps[i].Technique))
	}
	for _, tier := range tiers {
		switch which := techniques[tier.Note]; len(which) {
		case 0:
		case len(tiers):
			return tierNotes(tier)
		default:
			notes = append(notes, tierNotes(tier, which...)...)
			delete(techniques, tier.Note)
		}
	}
	return notes
}

// reviewedTier is the zero Tier for a jump that did not land level.
func reviewedTier(jump *search.ReviewedJump) objectives.Tier {
	if jump.Landing != recorded.OnFloor && jump.Landing != recorded.OnEdge {
		return objectives.Tier{}
	}
	return objectives.RatedJump{Technique: jump.Technique, Form: jump.Form, Stats: jump.JumpStats, Settings: jump.Settings, Msec: jump.Msec}.Tier()
}
