"""Run a stage over many papers: workers, shards, resuming and progress."""
