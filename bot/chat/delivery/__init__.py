"""Carrying the scheduler's posts to Discord."""
