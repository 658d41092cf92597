"""Scenes, and their SVG, PNG, GIF and PDF. Nothing here imports a puzzle."""
