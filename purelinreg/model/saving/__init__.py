"""Models and accumulators as JSON."""
