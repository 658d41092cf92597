"""Python runs this first, so that any command that a test starts keeps the stand-in's time."""

import os
import time

real_time, shift = time.time, float(os.environ["SHIFT"])
time.time = lambda: real_time() + shift
