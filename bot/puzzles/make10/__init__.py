"""Make a target from a hand of numbers: 10, 24, tickets and Countdown."""
