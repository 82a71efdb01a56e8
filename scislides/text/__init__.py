"""Text helpers that the stages share."""
