"""What follows from a fit: its rows' figures, covariances, and fits to some of its columns."""
