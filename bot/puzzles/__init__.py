"""One folder for each puzzle, behind `protocol`. The rest of the bot finds them in `registry`."""
