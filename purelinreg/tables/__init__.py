"""Files and Python data as named columns."""
