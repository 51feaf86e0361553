"""The t, F, chi-squared and normal distributions, all from one incomplete beta function."""
