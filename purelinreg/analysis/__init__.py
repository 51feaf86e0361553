"""What is asked of a model after the fit: tests, diagnostics, pictures, explanations."""
