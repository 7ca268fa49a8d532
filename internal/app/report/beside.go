package report

import (
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/internal/app/scene"
	"github.com/hopsolve/hopsolve/search"
)

// withRunsBeside adds the times of each run that a scene shows beside its first, and their difference by section.
func withRunsBeside(d Document, s *scene.Scene) Document {
	if s == nil || len(s.Runs) == 0 || s.Runs[0].Whole == nil {
		return d
	}
	first := s.Runs[0]
	for _, other := range s.Runs[1:] {
		if other.Role != scene.Beside {
			continue
		}
		result, err := search.Compare(first.Whole, other.Whole)
		if err != nil {
			d.Notes = append(d.Notes, fmt.Sprintf("%s cannot be compared by section: %v.", other.Name, err))
			continue
		}
		c := NewComparison([2]string{first.Name, other.Name}, [2]*search.Run{first.Whole, other.Whole}, result)
		sections := c.sectionTable()
		sections.Title = fmt.Sprintf("A, %s, takes %s s and B, %s, %s s", c.Names[0], figure(c.seconds(float64(c.Times[0]))), c.Names[1], figure(c.seconds(float64(c.Times[1]))))
		d.Tables, d.Notes = slices.Insert(d.Tables, 0, sections), append(d.Notes, c.Warnings...)
	}
	return d
}
