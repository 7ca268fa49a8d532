package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

func TestObjectivesShareNoScale(t *testing.T) {
	var listing Listing
	for i := range 6 {
		options := Cells{{"hops", count(1 + i/2)}, {"objective", []string{"distance", "speed"}[i%2]}}
		listing.Jobs = append(listing.Jobs, &Job{Command: "chain", Options: options, Figures: Cells{{"value", count(i)}, {"final_speed", count(i)}}})
	}
	apart := []string{"value by hops: chain objective=distance", "value by hops: chain objective=speed"}
	for figure, want := range map[string][]string{"": apart, "value": apart, "final_speed": {"final_speed by hops and objective: chain"}} {
		var got []string
		for _, c := range testkit.Must(NewSweeps(".", listing, figure))(t).charts() {
			got = append(got, c.Title+": "+strings.TrimSpace(c.Caption))
		}
		if !slices.Equal(got, want) {
			t.Errorf("the figure %q has the plots %q, want %q", figure, got, want)
		}
	}
}

func TestANearTieIsOnABatchsPage(t *testing.T) {
	job := &Job{Command: "scroll", Figures: Cells{{"aim_speed", "356.16299217147997"}, {"tied_speeds", "299.9633178710938 356.16299217147997"}}}
	rows := testkit.Must(NewSweeps(".", Listing{Jobs: []*Job{job}}, ""))(t).Document().Tables[0].Rows
	if !slices.Equal(rows[0], []string{"356.16", "299.96 356.16"}) {
		t.Errorf("got %q", rows)
	}
}
