"""Corpora of papers and slides in their published layouts, one file for each."""
