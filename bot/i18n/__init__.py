"""Languages, and notation. Nothing here knows a puzzle."""
