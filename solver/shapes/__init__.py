"""Sticks on a lattice: what `solver.squares` and `solver.triangles` are made of."""
