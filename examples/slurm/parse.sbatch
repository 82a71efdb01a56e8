#!/bin/bash
# Parse a corpus as a job array, one shard a task. Submit it again to retry what failed.
#
#   find "$PWD/papers" -name '*.pdf' > papers.txt
#   sbatch --array=0-7 parse.sbatch papers.txt parsed
#
# To run some tasks again, give the first array's size: SHARDS=8 sbatch --array=3 parse.sbatch ...
#
#SBATCH --job-name=ss-parse
#SBATCH --array=0-7
#SBATCH --cpus-per-task=2
#SBATCH --mem=4G
#SBATCH --time=01:00:00
#SBATCH --requeue
set -euo pipefail

list=${1:-papers.txt}
parsed=${2:-parsed}
shard=${SLURM_ARRAY_TASK_ID}/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}

mkdir -p "$parsed"
# ss-parse takes its number of workers from SLURM_CPUS_PER_TASK.
exec ss-parse --files-from "$list" --shard "$shard" --resume -o "$parsed/$SLURM_ARRAY_TASK_ID.jsonl"
