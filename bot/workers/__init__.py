"""Solving and drawing happen in worker processes, so that the event loop never computes."""
