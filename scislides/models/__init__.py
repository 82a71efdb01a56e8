"""The scoring models, one file each, and the shipped weights."""
