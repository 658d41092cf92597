"""`/stats`, `/export` and `/forget-me`."""
