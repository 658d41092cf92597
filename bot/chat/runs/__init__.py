"""`/today` and `/sprint`. A run is one private message, edited as it goes."""
