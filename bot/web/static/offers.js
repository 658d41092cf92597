// The slots of an equation that a stick may be put in. Each has a doubt: how unlikely it is that a
// player means it. That follows from the shapes and the rules alone, and never from the answer.

import { without } from "./equation.js";

export const UNUSUAL = 1;
const AGAINST_THE_RULES = 2;
const LEADS_NOWHERE = 3;

export function offers(equation, { start, action, count }, held) {
  const { places, leansOn, isOpen } = equation;
  const rest = without(equation.spots, [held]);
  const toLay = Math.max(count - without(rest, start).length, 1);
  const toTake = action === "add" ? 0 : Math.max(count - without(start, rest).length - (held ? 0 : 1), 0);

  const needs = (place, reading) => without(reading.shape, equation.shapeOf(place, rest)).length;
  const spares = (place, reading) => without(equation.shapeOf(place, rest), reading.shape).length;
  const inReach = (place) => equation.readingsOf(place).filter((r) => needs(place, r) <= toLay && spares(place, r) <= toTake);
  const toMend = (place) => Math.min(toLay, ...inReach(place).map((reading) => needs(place, reading)));
  const toMendAll = places.reduce((sum, place) => sum + toMend(place), 0);
  const hasEquals = places.some((place) => equation.shapeOf(place, rest).includes("upper"));
  const mustMakeEquals = equation.symbols.includes("=") && !hasEquals && toLay === 1;

  function doubtIn(place, reading) {
    if (mustMakeEquals) return reading.text === "=" ? 0 : LEADS_NOWHERE;
    const isSecondEquals = reading.text === "=" && hasEquals && !toTake;
    const breaksRules = !isOpen && (reading.isTrick || isSecondEquals);
    const leavesAFlaw = needs(place, reading) + toMendAll - toMend(place) > toLay;
    // A new ÷ would vie with every new −, and a sign that is to lose a stick usually does so first.
    const isUnusual = (reading.isTrick && reading.text === "/") || (spares(place, reading) > 0 && !equation.isDigit(place));
    return (breaksRules || leavesAFlaw ? AGAINST_THE_RULES : 0) + (isUnusual ? UNUSUAL : 0);
  }

  function doubtOf(place, slot) {
    const spot = equation.spotOf(place, slot);
    const isPropped = !leansOn[slot] || equation.shapeOf(place, rest).includes(leansOn[slot]);
    if (equation.spots.includes(spot) || !isPropped) return Infinity;
    const needsTheHeldStick = ({ shape }) => held?.[0] === place && shape.includes(equation.slotOf(held));
    const useful = inReach(place).filter((reading) => reading.shape.includes(slot) && !needsTheHeldStick(reading));
    const isAlwaysOffered = equation.isDigit(place) || start.includes(spot);
    return Math.min(...useful.map((reading) => doubtIn(place, reading)), isAlwaysOffered ? LEADS_NOWHERE : Infinity);
  }

  return places
    .flatMap((place) => equation.slotsOf(place).map((slot) => ({ from: held, to: equation.spotOf(place, slot), doubt: doubtOf(place, slot) })))
    .filter(({ doubt }) => doubt < Infinity);
}

// Either bar of an = leaves a −, so it is the upper one that is lifted. So too with I, II and III.
export function lifted(equation, spot) {
  const shape = equation.shapeOf(spot[0]);
  const twin = ["upper", "second", "third"].find((slot) => shape.includes(slot) && equation.leansOn[slot] === equation.slotOf(spot));
  return twin ? lifted(equation, equation.spotOf(spot[0], twin)) : spot;
}

// Where a sign's sticks cross, a player likelier means the one that leaves a plain symbol behind.
export function doubtOfLifting(equation, { start }, spot) {
  const left = equation.readingOf(spot[0], without(equation.spots, [spot]));
  if (equation.isDigit(spot[0]) || (left && (equation.isOpen || !left.isTrick))) return 0;
  return start.includes(spot) ? UNUSUAL : LEADS_NOWHERE; // it was put there only just now
}
