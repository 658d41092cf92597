"""Puzzles against one player's clock: Today, a sprint, and each side of a duel."""
