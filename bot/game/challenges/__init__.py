"""A member's own puzzle, set for others; and a duel on a dealt one."""
