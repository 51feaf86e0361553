"""The notes on a model."""
