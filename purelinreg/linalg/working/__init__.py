"""The working of each algorithm, as it is written on the board."""
