"""Readers of papers, slides and corpora."""
