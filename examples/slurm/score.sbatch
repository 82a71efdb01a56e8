#!/bin/bash
# Score a parsed corpus on a GPU once the parsing array has ended.
#
#   array=$(sbatch --parsable parse.sbatch papers.txt parsed)
#   sbatch --dependency="afterany:$array" score.sbatch parsed scored.jsonl
#
# It is afterany, not afterok, because one bad PDF makes its task exit 1 with the rest done.
# Fetch the encoder first, on a node with a network: docs/batch.md shows how.
#
#SBATCH --job-name=ss-score
#SBATCH --gres=gpu:1
#SBATCH --cpus-per-task=2
#SBATCH --mem=8G
#SBATCH --time=02:00:00
#SBATCH --requeue
set -euo pipefail

parsed=${1:-parsed}
scored=${2:-scored.jsonl}

if compgen -G "$parsed/*.partial" >/dev/null; then
    echo "$parsed has unfinished shards: submit parse.sbatch again" >&2
    exit 1
fi
export HF_HUB_OFFLINE=1
exec ss-score --model "${MODEL:-scibertsum}" --device "${DEVICE:-cuda}" --resume -o "$scored" "$parsed"/*.jsonl
