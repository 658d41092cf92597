"""Tenstick: the Discord bot, the command line and the web page. See docs/architecture.md."""
