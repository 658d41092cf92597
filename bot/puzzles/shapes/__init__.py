"""Squares and triangles: one puzzle on two lattices."""
