"""How often a finger that misses lays the hinted answer, on a phone held either way."""

import argparse
from random import Random

from tests.bot.web.browser import launched, served
from tests.bot.web.finger import SCREENS, STICK_PRESETS, Finger, deals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=STICK_PRESETS)
    parser.add_argument("--deals", type=int, default=200, help="of each preset")
    parser.add_argument("--miss", type=float, default=6, help="pixels, in any direction")
    parser.add_argument("--normal", action="store_true", help="make that a deviation on each axis")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    with served() as address, launched() as browser:
        for preset in given.presets:
            puzzles = deals(preset, given.deals, given.seed)
            for width, height in SCREENS:
                screen = {"width": width, "height": height}
                page = browser.new_page(
                    base_url=address, viewport=screen, has_touch=True, reduced_motion="reduce"
                )
                finger = Finger(page, Random(given.seed), given.miss, given.normal)
                missed = [puzzle.code for puzzle in puzzles if not finger.solves(preset, puzzle)]
                landed = f"{len(puzzles) - len(missed)} of {len(puzzles)} landed"
                asked = f"asked for an angle {finger.asked} times"
                print(f"{preset} at {width} × {height}: {landed}, {asked}", *missed, flush=True)
                page.close()


if __name__ == "__main__":
    main()
