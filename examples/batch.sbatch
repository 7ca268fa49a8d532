#!/bin/sh
# Runs a job file as a Slurm job array. Each task takes its share from Slurm's
# variables, and all write to one folder, which every node must see.
#
#   sbatch examples/batch.sbatch JOBS.toml DIR
#   sbatch --array=0-63 --cpus-per-task=8 examples/batch.sbatch JOBS.toml DIR
#
# Whatever follows DIR goes to "optimize batch", as in
#
#   sbatch --array=5 examples/batch.sbatch JOBS.toml DIR --shard 5/64
#
# Every task gets the same flags. For an array that is not one even range, such
# as the failed tasks of an earlier one, SHARDS=N gives task I --shard I/N:
#
#   SHARDS=64 sbatch --array=5,17,40 examples/batch.sbatch JOBS.toml DIR
#
# When the array has ended, one run outside it does whatever is still missing
# and writes DIR/results.csv:
#
#   optimize batch JOBS.toml --out DIR
#
#SBATCH --job-name=hopsolve
#SBATCH --array=0-3
#SBATCH --cpus-per-task=1
#SBATCH --time=01:00:00
#SBATCH --output=hopsolve-%A_%a.log
set -eu

jobs=${1:?name a job file}
folder=${2:?name a folder for the results}
shift 2
if [ -n "${SHARDS:-}" ]; then
  set -- --shard "${SLURM_ARRAY_TASK_ID:?SHARDS is for a job array}/$SHARDS" "$@"
fi
exec "${OPTIMIZE:-optimize}" batch "$jobs" --out "$folder" --workers "${SLURM_CPUS_PER_TASK:-1}" "$@"
