"""Files and Python data to columns; formulas to terms; terms and columns to a design."""
