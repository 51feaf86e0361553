"""`Vector`, `Matrix`, and the algorithms on plain lists. Exact on integers and Fractions."""
