"""A stand-in for Discord's gateway and HTTP API, on loopback, to run the real process against."""
