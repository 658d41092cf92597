"""Discord's limits, errors and permissions."""
