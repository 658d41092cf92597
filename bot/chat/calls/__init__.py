"""One interaction and its reply, and what all of them share."""
