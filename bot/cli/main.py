"""The entry point, and the one place where a failure becomes a sentence and an exit code."""

import io
import json
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from bot.cli.arguments import parse
from bot.settings import SetupError
from bot.text.words import Words
from solver import BadInput


def main(argv: Sequence[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    options = parse(sys.argv[1:] if argv is None else argv)
    say = Words(options.language)
    # Imported late, so that solving a puzzle loads neither Discord nor a database.
    module, function = options.run.split(":")
    try:
        status: int = getattr(import_module(f"bot.cli.{module}"), function)(options, say)
        sys.stdout.flush()
    except BadInput as error:
        if getattr(options, "json", False):
            print(json.dumps({"error": say.refusal(error)}))
        print(say.refusal(error), file=sys.stderr)
        return 2
    except SetupError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # such as `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
