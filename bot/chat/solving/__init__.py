"""`/make10`, `/matchstick`, `/squares`, `/triangles` and `/worksheet`."""
