"""`/daily`, `/answer`, `/play`, `/race` and `/archive`."""
