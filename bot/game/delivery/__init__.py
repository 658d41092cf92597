"""Getting each post to Discord once, through crashes and outages."""
