"""What messages are made of: their text, buttons and language."""
