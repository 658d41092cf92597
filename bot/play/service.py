"""What a player does in a round. The daily, practice and races all come through here."""

import random
from contextlib import suppress
from typing import overload

from bot.fingerprint import fingerprint
from bot.game import modes
from bot.game.rounds import dealing
from bot.game.rounds.dealing import Dealt
from bot.game.rounds.progress import Change, Progress, as_hinted, presses_in
from bot.game.rounds.scoring import level_for
from bot.play import likeness
from bot.play.endings import Ending, ending_of
from bot.play.ledgers import Ledger
from bot.play.likeness import Likeness
from bot.play.values import Alike, Hints, Result, Reward, Tapped, Typed
from bot.play.view import View, puzzle_in
from bot.puzzles.lessons import lesson_of
from bot.puzzles.registry import preset_for, puzzle_of
from bot.store.models import Round
from bot.workers.pool import Lane, Workers
from solver import BadInput, Level, Verdict
from solver.hinting import MAX_HINTS

_DOUBLE_PRESS_SECONDS = 1


class PlayService:
    def __init__(self, workers: Workers, ledger: Ledger) -> None:
        self._workers, self._ledger = workers, ledger

    async def practise(
        self, kind: str, level: Level | None, seven: int, seed: int | None = None
    ) -> Round:
        """Open a private round. With no level given, it suits the player's rating."""
        count, seen = await self._ledger.past()
        preset, seed = preset_for(kind, count), random.getrandbits(64) if seed is None else seed
        suited = level or level_for(await self.rating(preset))
        dealt = await self._workers.run(
            Lane.DEALING, dealing.deal, preset, suited, seed, seven, seen
        )
        return await self._open(
            modes.PRACTICE,
            Round(number=count + 1, asked_kind=kind, asked_level=level, **dealt._asdict()),
        )

    async def practise_like(self, wanted: Likeness, seven: int) -> Alike:
        """Open a private round of that theme and level, or as near as there is."""
        count, seen = await self._ledger.past()
        dealt, note = await likeness.deal(self._workers, wanted, seven, seen)
        asked = {"asked_kind": wanted.preset, "asked_level": wanted.level}
        round = Round(number=count + 1, **asked, **dealt._asdict())
        return Alike(await self._open(modes.PRACTICE, round), note)

    async def take_up(self, preset: str, code: str) -> Round:
        """Open a private round of a puzzle that a link names."""
        dealt = await self._graded(preset, code)
        return await self._open(modes.PRACTICE, Round(number=0, **dealt._asdict()))

    async def retry(self, preset: str, code: str) -> Round:
        """The same for one whose answer the player has been shown, so it is not rated."""
        dealt = await self._graded(preset, code)
        return await self._open(modes.REPLAY, Round(number=0, **dealt._asdict()))

    async def replay(self, past: Round) -> Round:
        """Open a private copy of a round that is over. It earns nothing, and is not rated."""
        same = {
            name: getattr(past, name) for name in ("number", "kind", "puzzle", "level", "score")
        }
        return await self._open(modes.REPLAY, Round(source_id=past.id, **same))

    @overload
    async def answer(self, round: Round, answer: Typed) -> Result: ...

    @overload
    async def answer(self, round: Round, answer: Typed | Tapped) -> Result | None: ...

    async def answer(self, round: Round, answer: Typed | Tapped) -> Result | None:
        """None for taps that do not amount to an answer yet."""
        puzzle, urgent, now = puzzle_in(round), self._workers.urgent(), self._ledger.now
        sent_ms = self._ledger.sent_ms
        if (text := _text_of(round, answer)) is None:
            return None
        verdict, idea = await urgent.run(Lane.QUICK, puzzle.judge, text)
        receipt = _receipt(round, verdict)

        def step(held: Progress) -> Progress:
            if held.gave_up_at:
                return held
            if not idea:
                return held.missed(receipt) if verdict.is_attempt and not held.solved_at else held
            if not held.solved_at:
                held = held.seen(round.shown_ms) if round.shown_ms else held
                held = held._replace(tries=held.tries + 1, solved_at=now).stopped(sent_ms)
            latest = held.answer if idea in held.ideas else verdict.answer
            return held._replace(ideas=held.ideas | {idea}, answer=latest)

        change = await self._ledger.take(round, step, verdict.answer)
        view = await self._after(round, change)
        if change is None or change.after.gave_up_at:
            return Result(verdict, view)
        if not idea:
            return Result(verdict, view, counted=True)
        if modes.of(round).run_rules:  # a run moves on, so there are no more ways to look for
            return Result(verdict, view, counted=True, reward=await self.reward(view))
        ideas = (await urgent.run(Lane.QUICK, lesson_of, puzzle)).ideas
        return Result(
            verdict,
            view,
            counted=True,
            reward=await self.reward(view) if change.solves else None,
            repeat=idea in change.before.ideas,
            found=len(change.after.ideas.intersection(ideas)),
            ideas=len(ideas),
            is_trick=idea not in ideas,
            has_trick=not change.after.ideas.issubset(ideas),
        )

    async def look_back(self, round: Round, answer: Typed | Tapped) -> Result | None:
        """At an answer that has cost its try, or costs none. Any other would be a free check."""
        if (text := _text_of(round, answer)) is None:
            return None
        verdict, _ = await self._workers.urgent().run(Lane.QUICK, puzzle_in(round).judge, text)
        view = await self.view(round)
        is_counted = _receipt(round, verdict) in view.progress.receipts.split()
        is_told = not verdict.correct and (is_counted or not verdict.is_attempt)
        return Result(verdict, view, counted=True) if is_told else None

    async def ending(self, view: View, answer: str | None = None) -> Ending:
        """Of a puzzle that the player is done with. Unless told, their answer is their latest."""
        round, progress = view.round, view.progress
        if not answer and progress.solved_at:
            answer = await self._ledger.last_answer(round)
        own, judge = None, puzzle_in(round).judge
        with suppress(BadInput):  # a visitor's comes from a cookie
            own = await self._workers.urgent().run(Lane.QUICK, judge, answer) if answer else None
        only_found = view.counts_ways or await self._ledger.is_secret(round)
        return await ending_of(
            self._workers, round.kind, round.puzzle, own, progress.ideas, only_found=only_found
        )

    async def join(self, round: Round) -> None:
        """A turn that changes nothing still stores the player's place in the round."""
        await self._ledger.take(round, lambda held: held)

    async def see(self, view: View, at_ms: int) -> None:
        """The puzzle has reached the player, which starts their clock if it has one."""
        if view.awaits_start:
            await self._ledger.take(view.round, lambda held: held.seen(at_ms))

    async def view(self, round: Round) -> View:
        return View(round, self._ledger.now, await self._ledger.progress(round))

    async def hint(self, round: Round, taps: str = "", seen: int | None = None) -> Hints:
        """A press of Hint, which is charged if it shows something new.

        `seen` is how many the pressed message had. If more are paid for, it is a repeated press.
        """
        view, now = await self.view(round), self._ledger.now
        if view.is_settled:
            count = MAX_HINTS if seen is None else min(seen + 1, MAX_HINTS)
            return await self.free_hints(view, (taps,) * count, taps)
        await self._require_hints(view)
        held, before = view.progress, await self.hints_so_far(view, taps)
        is_double_press = abs(now - (held.hinted_at or 0)) <= _DOUBLE_PRESS_SECONDS
        if not before.has_more or (is_double_press if seen is None else seen < before.taken):
            return before
        wanted = 1 if seen is None else seen + 1 - before.taken  # more, if a restore lost some
        hinted = as_hinted([*held.presses, *[taps] * wanted][:MAX_HINTS])
        taken = max((await self._hints(view, presses_in(hinted), taps)).taken, held.hints)

        def step(latest: Progress) -> Progress:
            if latest.is_finished or latest.presses != held.presses:  # another press came first
                return latest
            return latest._replace(hints=taken, hinted=hinted, hinted_at=now)

        view = await self._after(round, await self._ledger.take(round, step))
        return await self.hints_so_far(view, taps)

    async def hints_so_far(self, view: View, taps: str = "") -> Hints:
        return await self._hints(view, view.progress.presses, taps)

    async def free_hints(self, view: View, presses: tuple[str, ...], taps: str) -> Hints:
        """Where nothing is at stake, so that the caller may say what was pressed."""
        if presses:
            await self._require_hints(view)
        return await self._hints(view, presses, taps)

    async def give_up(self, round: Round) -> Ending:
        """Only in private, where the answers spoil nobody else's game."""
        if not modes.of(round).may_give_up:
            raise BadInput("bad-code")
        await self._refuse_secret(round)
        now, sent_ms = self._ledger.now, self._ledger.sent_ms
        change = await self._ledger.take(round, lambda held: held.given_up(now, sent_ms))
        return await self.ending(await self._after(round, change))

    async def rating(self, preset: str) -> float:
        return await self._ledger.rating(preset)

    async def reward(self, view: View) -> Reward:
        round, mode = view.round, modes.of(view.round)
        if view.progress.points:
            streak = await self._ledger.streak(round)
            return Reward(view.progress.points, streak, took_ms=view.progress.took_ms)
        is_rated_alone = mode.is_rated and not mode.run_rules  # a run tells of itself at its end
        rating = await self.rating(round.kind) if is_rated_alone else None
        return Reward(rating=rating, took_ms=view.progress.took_ms)

    async def _graded(self, preset: str, code: str) -> Dealt:
        puzzle = puzzle_of(preset, code)
        if not puzzle.is_playable or not (
            difficulty := await self._workers.run(Lane.QUICK, puzzle.grade)
        ):
            raise BadInput("bad-code")
        return Dealt(preset, code, difficulty.level, difficulty.score)

    async def _require_hints(self, view: View) -> None:
        if not view.has_hints:
            raise BadInput("no-race-hints")
        await self._refuse_secret(view.round)

    async def _refuse_secret(self, round: Round) -> None:
        if await self._ledger.is_secret(round):
            raise BadInput("open-round")

    async def _after(self, round: Round, change: Change | None) -> View:
        return View(round, self._ledger.now, change.after) if change else await self.view(round)

    async def _open(self, mode: modes.Mode, round: Round) -> Round:
        round.mode, round.opens_at = mode.stored_as, self._ledger.now
        await self._ledger.keep(round)
        return round

    async def _hints(self, view: View, presses: tuple[str, ...], taps: str) -> Hints:
        if not view.has_hints:
            return Hints(view)
        if not presses or view.counts_ways:  # a solver's free hints would lead to every way
            presses, taps = ("",) * len(presses), ""
        # From a player's own board it is a fresh search, which no verdict should wait for.
        lane = Lane.STEADY if taps or any(presses) else Lane.QUICK
        ladder = await self._workers.urgent().run(lane, puzzle_in(view.round).hints, presses, taps)
        return Hints(view, presses, *ladder)


def _text_of(round: Round, answer: Typed | Tapped) -> str | None:
    return answer.text if isinstance(answer, Typed) else puzzle_in(round).tapped(answer.taps)


def _receipt(round: Round, verdict: Verdict) -> str:
    return fingerprint(round.puzzle, verdict.answer)[:8]
