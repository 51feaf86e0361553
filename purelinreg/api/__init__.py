"""Where formulas and files meet the model."""
