"""Explanations, plots, reports and exported predictors."""
