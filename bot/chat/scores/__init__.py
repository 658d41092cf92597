"""`/leaderboard`, and the week's recap."""
