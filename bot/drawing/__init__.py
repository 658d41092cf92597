"""Scenes, and their SVG, PNG and GIF. Nothing here knows a puzzle."""
