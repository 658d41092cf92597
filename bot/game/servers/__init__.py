"""Servers, their members, and time zones."""
