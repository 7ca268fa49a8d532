package search

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"github.com/hopsolve/hopsolve/objectives"
)

// LowestSkill is the lowest that was found to cross a gap, and how.
type LowestSkill struct {
	Skill     objectives.Skill     `json:"skill"`
	Technique objectives.Technique `json:"technique"`
}

// mostRated is how many techniques are tried for each skill: the first, and those with most slack.
const mostRated = 4

// lowestSkill returns nil if none crosses, or time runs out. It also returns the frames that it simulated.
func (o GapOptions) lowestSkill(ctx context.Context, job job, rows []GapTechnique) (lowest *LowestSkill, simulated int64) {
	// No skill crosses by a technique that a flawless player cannot.
	rows = slices.DeleteFunc(slices.Clone(rows), func(row GapTechnique) bool {
		return row.TAS.Verdict != Possible || row.Human.Verdict != Possible && o.Profile == objectives.NewProfile(objectives.Human)
	})
	if len(rows) > mostRated {
		slices.SortStableFunc(rows[1:], func(a, b GapTechnique) int { return cmp.Compare(b.TAS.Slack, a.TAS.Slack) })
		rows = rows[:mostRated]
	}
	skills, solver := objectives.Skills(), job.solver()
	crosses := func(skill objectives.Skill) bool {
		rules := o.Rules
		rules.Profile = skill.Person().Profile
		i := slices.IndexFunc(rows, func(row GapTechnique) bool {
			return ctx.Err() == nil && o.search(rules, row.Name).Widest(ctx, solver) != nil
		})
		if i >= 0 {
			lowest = &LowestSkill{skill, rows[i].Name}
		}
		return i >= 0
	}
	if sort.Search(len(skills), func(i int) bool { return crosses(skills[i]) }); ctx.Err() != nil {
		lowest = nil
	}
	return lowest, solver.Simulated()
}
