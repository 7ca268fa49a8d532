package batch

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
)

// Shard is one of Count even shares of the jobs. The zero value is all of them.
type Shard struct{ Index, Count int }

// ParseShard reads I/N, where I counts from 0.
func ParseShard(text string) (Shard, error) {
	first, second, _ := strings.Cut(text, "/")
	index, errIndex := strconv.Atoi(strings.TrimSpace(first))
	count, errCount := strconv.Atoi(strings.TrimSpace(second))
	if errIndex != nil || errCount != nil {
		return Shard{}, fault.BadInput("--shard needs I/N, such as 0/4, not %s", fault.Quote(text))
	}
	return Shard{index, count}, fault.First(fault.Range("the N of --shard I/N", count, 1, MaxJobs),
		fault.Range("the I of --shard I/N, which counts from 0,", index, 0, count-1))
}

// SlurmShard returns the shard of a task in a Slurm job array, and all jobs
// outside one.
func SlurmShard(getenv func(string) string) (Shard, error) {
	const prefix = "SLURM_ARRAY_TASK_"
	if getenv(prefix+"ID") == "" {
		return Shard{}, nil
	}
	valid := true
	read := func(name string, otherwise int) int {
		if getenv(prefix+name) == "" {
			return otherwise
		}
		value, err := strconv.Atoi(getenv(prefix + name))
		valid = valid && err == nil
		return value
	}
	id, count, first, step := read("ID", 0), read("COUNT", 0), read("MIN", 0), max(read("STEP", 1), 1)
	last := read("MAX", first+(count-1)*step)
	if !valid || count < 1 || last != first+(count-1)*step || id < first || id > last || (id-first)%step != 0 {
		return Shard{}, fault.BadInput("Slurm's array is not one even range, such as --array=0-7, so task %d cannot tell its share: give --shard I/N, or to batch.sbatch SHARDS=N in the environment", id)
	}
	return Shard{(id - first) / step, count}, nil
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// job returns the index of the shard's nth job. Each shard takes one of every
// Count jobs in a row. Which one is scrambled, or with two shards and two
// profiles one shard would get all the slow jobs.
func (s Shard) job(n int) int {
	if s.Count == 0 {
		return n
	}
	const golden = 0x9e3779b97f4a7c15
	turn := (uint64(n) * golden >> 32) * uint64(s.Count) >> 32
	return n*s.Count + (s.Index+int(turn))%s.Count
}

// Share returns how many of that many jobs are the shard's.
func (s Shard) Share(jobs int) int {
	share := jobs / max(s.Count, 1)
	if s.job(share) < jobs {
		share++
	}
	return share
}
