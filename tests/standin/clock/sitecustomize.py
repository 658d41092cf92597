"""Python runs this first in any command that a test starts."""

import os
import random
import time

real_time, shift = time.time, float(os.environ["SHIFT"])
time.time = lambda: real_time() + shift  # the stand-in's clock
random.seed(0)  # the same deals on each run
