package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// The script runs here as a task of --array=1,2,7 would, whose share Slurm cannot tell.
func TestTheSlurmScriptPassesOnAShard(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs a POSIX shell")
	}
	for _, c := range []struct{ shards, flags, want string }{
		{"", "", "give --shard I/N"},
		{"", "--shard 2/3", "in shard 2/3"},
		{"8", "", "in shard 7/8"},
	} {
		args := append([]string{repository + "/examples/batch.sbatch", repository + "/examples/jobs.toml", t.TempDir(), "--dry-run"}, strings.Fields(c.flags)...)
		task := exec.Command("sh", args...)
		task.Env = append(os.Environ(), "OPTIMIZE=", "SHARDS="+c.shards,
			"SLURM_ARRAY_TASK_ID=7", "SLURM_ARRAY_TASK_MIN=1", "SLURM_ARRAY_TASK_MAX=7", "SLURM_ARRAY_TASK_COUNT=3")
		if output, _ := task.CombinedOutput(); !strings.Contains(string(output), c.want) {
			t.Errorf("%+v prints %s", c, output)
		}
	}
}
