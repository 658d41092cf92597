"""`/challenge`: a member's own puzzle, or a duel."""
