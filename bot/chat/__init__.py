"""The Discord front end, and the only package that imports discord.py."""
