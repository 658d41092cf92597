"""The game's rules and its SQL, in a folder for each subject. It is told the time."""
