"""The command line. Discord and the database are imported only by the commands that need them."""
