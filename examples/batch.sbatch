#!/bin/sh
# Runs a job file as a Slurm job array. Each task takes its share from Slurm's
# variables, and all write to one folder, which every node must see.
#
#   sbatch examples/batch.sbatch JOBS.toml DIR
#   sbatch --array=0-63 --cpus-per-task=8 examples/batch.sbatch JOBS.toml DIR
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

exec "${OPTIMIZE:-optimize}" batch "${1:?name a job file}" --out "${2:?name a folder for the results}" \
  --workers "${SLURM_CPUS_PER_TASK:-1}"
