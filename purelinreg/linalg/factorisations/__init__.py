"""The public functions: each checks its input, runs a kernel, and wraps the result."""
