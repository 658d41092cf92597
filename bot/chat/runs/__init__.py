"""The messages of Today, a sprint and a bout. A run is one private message, edited as it goes."""
