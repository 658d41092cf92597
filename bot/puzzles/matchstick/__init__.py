"""Move matchsticks so that an equation is true."""
