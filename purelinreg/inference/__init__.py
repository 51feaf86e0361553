"""What is asked of a model after the fit, and of the data before it."""
