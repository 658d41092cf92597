"""The squares puzzle."""
