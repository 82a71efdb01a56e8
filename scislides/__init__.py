"""Turn a scientific paper into a talk."""

__version__ = "0.1.0"
