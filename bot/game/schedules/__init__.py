"""When a server plays: its schedules, their times, and the rounds that they open."""
