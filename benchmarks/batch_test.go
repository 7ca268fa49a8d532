//go:build unix

package benchmarks_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/hopsolve/hopsolve/internal/app/batch"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

// A whole batch, from reading its file to writing results.csv, on one worker.
// After every 50 jobs the same searches are called directly, so that both
// CPU times meet the same machine. Each iteration is one job: run ten
// thousand with -benchtime 10000x.
func BenchmarkBatch(b *testing.B) {
	rules := search.DefaultRules(plan.CS16)
	rules.Profile = objectives.NewProfile(objectives.TAS)
	chain := func(name, length string, options search.ChainOptions) {
		options.Rules, options.Workers, options.Objective = rules, 1, objectives.Distance
		b.Run(name, func(b *testing.B) {
			measureBatch(b, "command = 'chain'\n"+length, func(speed float64) {
				options.Speed = speed
				testkit.Must(search.Chain(b.Context(), options))(b)
			})
		})
	}
	chain("one-hop", "hops = 1", search.ChainOptions{Hops: 1, Stamina: search.LandingStamina})
	chain("20-frames", "frames = 20", search.ChainOptions{Frames: 20})
	// This is no search but a table, and shows the fixed cost of a job.
	b.Run("fog", func(b *testing.B) {
		measureBatch(b, "command = 'fog'", func(speed float64) {
			testkit.Must(search.FOG(b.Context(), search.FOGOptions{Rules: rules, Speed: speed, Stamina: search.LandingStamina}))(b)
		})
	})
}

func measureBatch(b *testing.B, job string, direct func(speed float64)) {
	speed := func(n int) float64 { return float64(250_000+n) / 1000 }
	folder := b.TempDir()
	path := filepath.Join(folder, "jobs.toml")
	text := fmt.Sprintf("[[job]]\n%s\nprofile = 'tas'\nspeed = { from = 250, to = %s, step = 0.001 }\n", job, strconv.FormatFloat(speed(b.N-1), 'f', -1, 64))
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		b.Fatal(err)
	}
	var searching, sampling time.Duration
	var early, late float64
	called := 0
	options := batch.Options{Folder: folder, Workers: 1, Progress: func(tally batch.Tally, _ error) {
		start := cpuTime()
		for ; (tally.Done%50 == 0 || tally.Done == b.N) && called < tally.Done; called++ {
			direct(speed(called))
		}
		searching += cpuTime() - start
		if start = cpuTime(); tally.Done == b.N/10+1 || tally.Done == b.N {
			late = liveHeap()
			if early == 0 {
				early = late
			}
			sampling += cpuTime() - start
		}
	}}
	direct(speed(0))
	b.ReportAllocs()
	b.ResetTimer()
	began := cpuTime()
	file := testkit.Must(batch.Read(path))(b)
	if err := file.Check(b.Context(), 1); err != nil {
		b.Fatal(err)
	}
	if tally := testkit.Must(file.Run(b.Context(), options))(b); tally.Done != b.N {
		b.Fatalf("%d of %d jobs done", tally.Done, b.N)
	}
	b.StopTimer()
	whole := cpuTime() - began - searching - sampling
	b.ReportMetric(float64(whole)/float64(b.N), "ns/op")
	b.ReportMetric(float64(searching)/float64(b.N), "search-ns/op")
	b.ReportMetric(100*float64(whole-searching)/float64(searching), "%overhead")
	b.ReportMetric(early/1e6, "MB-live-at-10%")
	b.ReportMetric(late/1e6, "MB-live-at-end")
}

// cpuTime counts user and system time, which other work on the machine hardly changes.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
