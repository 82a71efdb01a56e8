"""Train a model on labelled papers."""
