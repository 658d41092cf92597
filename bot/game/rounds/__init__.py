"""One puzzle, open to a channel or to one player."""
