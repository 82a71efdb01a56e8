"""Draw a deck, one file per format."""
