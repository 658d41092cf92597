"""Leaderboards, recaps, streaks and ratings."""
