"""What is held about a player: shown, exported and erased."""
