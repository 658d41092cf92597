"""The web front end: pages and a JSON API, from the same solver, pictures and words."""
