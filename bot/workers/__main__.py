"""A worker: it runs pickled jobs from stdin until its parent goes, however the parent goes."""

import gc
import os
import pickle
import signal
import sys
import time
import traceback

from bot.garbage import collect_seldom
from solver import BadInput

_LONG_SECONDS = 0.1


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    while True:
        try:
            job, arguments = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        start = time.process_time()
        try:
            outcome = pickle.dumps((True, job(*arguments)))
        except BadInput as refusal:
            outcome = pickle.dumps((False, refusal))
        except Exception:
            outcome = pickle.dumps((False, RuntimeError(traceback.format_exc())))
        try:
            sys.stdout.buffer.write(len(outcome).to_bytes(4) + outcome)
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            os._exit(0)
        if time.process_time() - start > _LONG_SECONDS:
            gc.collect()  # only a full one empties the free lists, which pin what a search used


if __name__ == "__main__":
    main()
