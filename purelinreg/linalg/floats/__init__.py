"""What floats need around the kernels: scaling, telling noise from data, and refinement."""
