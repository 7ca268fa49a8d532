package pool

import (
	"slices"
	"testing"
	"time"
)

func TestATeamDoesEachTaskOnceOnAWorkerOfItsOwn(t *testing.T) {
	const workers = 4
	team, total := NewTeam(workers), 0
	// The race detector sees any two tasks that share a worker at one time.
	var byWorker [workers]int
	for round := range 300 {
		if round%100 == 0 {
			time.Sleep(2 * lingering)
		}
		done := make([]int, round%20)
		team.Run(len(done), func(worker, i int) { done[i]++; byWorker[worker]++ })
		if total += len(done); slices.ContainsFunc(done, func(times int) bool { return times != 1 }) {
			t.Fatalf("round %d did its tasks %v times", round, done)
		}
	}
	for _, count := range byWorker {
		total -= count
	}
	if total != 0 {
		t.Errorf("%d tasks went uncounted", total)
	}
}
