"""The rules of play, for Discord, the page and the terminal alike. Front ends only render."""
