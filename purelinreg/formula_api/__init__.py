"""Where formulas and files meet the regression engine."""
