"""Arrange selected sentences into a deck."""
