"""What every front end replies, before it takes the form of a message, a page or a line."""
