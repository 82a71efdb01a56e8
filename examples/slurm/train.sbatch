#!/bin/bash
# Train SciBERTSUM on two nodes of four GPUs. The folder must be one that both nodes see.
#
#   sbatch train.sbatch train.jsonl lab-model
#
# On pre-emption ss-train saves a checkpoint, and the requeued job carries on from it.
#
#SBATCH --job-name=ss-train
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --gres=gpu:4
#SBATCH --cpus-per-task=16
#SBATCH --mem=64G
#SBATCH --time=12:00:00
#SBATCH --requeue
set -euo pipefail

papers=${1:-train.jsonl}
model=${2:-lab-model}
first_node=$(scontrol show hostnames "$SLURM_JOB_NODELIST" | sed -n 1p)

export HF_HUB_OFFLINE=1
srun --cpus-per-task="$SLURM_CPUS_PER_TASK" \
    torchrun --nnodes="$SLURM_JOB_NUM_NODES" --nproc-per-node=gpu \
    --rdzv-backend=c10d --rdzv-id="$SLURM_JOB_ID" --rdzv-endpoint="$first_node:29500" \
    --no-python ss-train --arch scibertsum --device cuda --resume -o "$model" "$papers"
