"""Languages. The catalogues hold the game's sentences, and each puzzle's own."""
