package main

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/search"
)

func TestEachEditOfACourseChangesOnlyItsOwnBlocks(t *testing.T) {
	for seed := range uint64(8) {
		dice := rand.New(rand.NewPCG(seed, 0))
		old := horseshoe(dice)
		before := slices.Clone(old.Blocks)
		edits := editor{course: old, checked: &search.CheckResult{Sections: []search.CheckSection{{From: *old.From}}}, dice: dice}.edits()
		for i, more := range []int{1, -2, 1} {
			if err := (search.RouteOptions{Course: edits[i].course}).Validate(); err != nil || len(edits[i].course.Blocks) != len(before)+more || !slices.Equal(old.Blocks, before) {
				t.Errorf("seed %d, %s: %v, %d blocks for %d", seed, edits[i].name, err, len(edits[i].course.Blocks), len(before))
			}
		}
	}
}
