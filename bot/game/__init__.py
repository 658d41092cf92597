"""Schedules, rounds and scores. Time is an argument, and no puzzle is asked its kind."""
