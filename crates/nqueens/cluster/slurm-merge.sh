#!/usr/bin/env bash
# The job that slurm.sh runs after the array: NQUEENS. It writes `total` only if all is there.
#SBATCH --job-name=nqueens-merge
#SBATCH --output=merge.log
#SBATCH --time=5
set -euo pipefail

rm -f total
total=$("$1" --merge shard-*.json)
echo "$total" | tee total
