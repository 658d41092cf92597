// An equation on the table: where its sticks lie on this screen, and where a stick may be put.
// A place is a cell or the gap before one. Its code is a letter, and a spot's adds a slot's number.

const PITCH = 54; // from the middle of a digit to its uprights, as in the pictures
const HALF = 49; // of a stick
const OPENING = 42; // how far a gap pushes its neighbours aside
const LARGE = 0.75; // pixels to a unit, past which a board need not wrap to grow
const BAR_APART = 42; // from a − to the second bar that would make it an =
const SIGNS = ["+", "-", "*", "/", "="];
const AGAINST_THE_RULES = 2; // as in table.py
const UNREADABLE = 3; // the doubt of a slot that leads to no symbol

const isGap = (place) => place < "a";
const cellOf = (place) => place.toLowerCase().charCodeAt(0) - 97;
const without = (slots, others) => slots.filter((slot) => !others.includes(slot));

let lastBreaks = { key: "", cells: [] };

export function plan({ row, start, action, count }, filled, box, isOver) {
  const { symbols, isRoman, isOpen, equalsGap, leansOn, kinds } = row;
  const spacing = isRoman || isOpen ? 84 : 62;
  const height = isRoman ? 170 : 290;
  const poses = { ...row.poses, second: [spacing, 0, -90], third: [2 * spacing, 0, -90] };
  const letters = [...symbols, ""].map((_, cell) => String.fromCharCode(97 + cell));
  const places = letters.flatMap((letter) => [letter.toUpperCase(), letter]).slice(0, -1);

  const symbolAt = (place) => (isGap(place) ? "" : symbols[cellOf(place)]);
  const kindOf = (place) => kinds[symbolAt(place)];
  const isDigit = (place) => /\d/.test(symbolAt(place));
  const spotOf = (place, slot) => place + kindOf(place).slots.indexOf(slot);
  const slotOf = (spot) => kindOf(spot[0]).slots[spot[1]];
  const shapeOf = (place, spots) => spots.filter((spot) => spot[0] === place).map(slotOf);
  const readingOf = (place, shape) => kindOf(place).readings.find((r) => r.shape.length === shape.length && !without(shape, r.shape).length);
  const textOf = (place) => readingOf(place, shapeOf(place, filled))?.text ?? "?";

  // A cell that is empty or unreadable keeps its room while the game lasts.
  function extentOf(place) {
    const shape = shapeOf(place, isOver || !["", "?"].includes(textOf(place)) ? filled : [...filled, ...start]);
    if (!shape.length) return null;
    if (isDigit(place)) return [-PITCH, PITCH];
    const ends = shape.map((slot) => poses[slot]).flatMap(([x, , angle]) => [1, -1].map((side) => x + side * HALF * Math.cos((angle * Math.PI) / 180)));
    return [Math.min(...ends), Math.max(...ends)];
  }

  const extents = Object.fromEntries(places.map((place) => [place, extentOf(place)]));
  const spanOf = (place) => (extents[place] ? extents[place][1] - extents[place][0] + spacing : 0);
  const widthOf = (line) => line.reduce((sum, place) => sum + spanOf(place), 0);
  // A gap stays with the cell before it, whose number a new stick there would join.
  const linesOf = (breaks) => [0, ...breaks].map((cell, at) => places.slice(cell && 2 * cell + 1, breaks[at] && 2 * breaks[at] + 1));
  const sizeOf = (breaks) => [Math.max(...linesOf(breaks).map(widthOf)) + spacing / 2, (breaks.length + 1) * height];

  // Rows break only before a sign, so no number is split. They stay as they are for as long as they can.
  function chooseBreaks() {
    const key = JSON.stringify([symbols, box]);
    const holds = (cell) => [...SIGNS, "?"].includes(textOf(letters[cell]));
    if (lastBreaks.key === key && lastBreaks.cells.every(holds)) return lastBreaks.cells;
    const signs = [...symbols].flatMap((symbol, cell) => (cell && SIGNS.includes(symbol) && holds(cell) ? [cell] : []));
    const choices = signs.reduce((all, cell) => [...all, ...all.filter((some) => some.length < 3).map((some) => [...some, cell])], [[]]);
    function merit(breaks) {
      const [across, down] = sizeOf(breaks);
      const isAtEquals = breaks.some((cell) => symbols[cell] === "=");
      return Math.min(box[0] / across, box[1] / down, LARGE) * 0.9 ** breaks.length * (isAtEquals ? 1.04 : 1);
    }
    lastBreaks = { key, cells: choices.reduce((a, b) => (merit(b) > merit(a) ? b : a)) };
    return lastBreaks.cells;
  }

  const breaks = chooseBreaks();
  const [lines, size] = [linesOf(breaks), sizeOf(breaks)];
  const origins = {};
  lines.forEach((line, number) => {
    let left = (size[0] - widthOf(line)) / 2;
    for (const place of line) {
      origins[place] = { x: extents[place] ? left + spacing / 2 - extents[place][0] : left, y: (number + 0.5) * height };
      left += spanOf(place);
    }
  });

  function poseOf(spot) {
    const [place, slot] = [spot[0], slotOf(spot)];
    const [x, y, angle] = poses[slot];
    const isEquals = shapeOf(place, filled).includes("upper");
    const shift = { level: isEquals ? equalsGap : 0, upper: isEquals ? equalsGap : -BAR_APART - y }[slot] ?? 0;
    const isFirstInGap = isGap(place) && !extents[place];
    return { x: origins[place].x + (isFirstInGap ? 0 : x), y: origins[place].y + y + shift, angle };
  }

  // Either bar of an = leaves a −, so it is the one on top that is lifted.
  function lifted(spot) {
    const leaning = shapeOf(spot[0], filled).find((slot) => leansOn[slot] === slotOf(spot) && ["upper", "second", "third"].includes(slot));
    return leaning ? lifted(spotOf(spot[0], leaning)) : spot;
  }

  // Where a sign's sticks cross, the one that leaves a symbol behind is the likelier.
  function reluctance(spot) {
    const left = readingOf(spot[0], without(shapeOf(spot[0], filled), [slotOf(spot)]));
    return isDigit(spot[0]) || left?.doubt === 0 ? 0 : 1;
  }

  // Each empty slot that could be part of a symbol, with how unlikely that symbol is.
  function targets(held) {
    const rest = without(filled, [held]);
    const toLay = Math.max(count - without(rest, start).length, 1);
    const toTake = action === "add" ? 0 : Math.max(count - without(start, rest).length - !held, 0);

    const needs = (place, reading) => without(reading.shape, shapeOf(place, rest));
    const spares = (place, reading) => without(shapeOf(place, rest), reading.shape);
    const inReach = (place) => kindOf(place).readings.filter((r) => needs(place, r).length <= toLay && spares(place, r).length <= toTake);
    const toMend = places.map((place) => Math.min(toLay, ...inReach(place).map((r) => needs(place, r).length)));
    const hasEquals = (place) => shapeOf(place, rest).includes("upper");
    const lacksEquals = symbols.includes("=") && !places.some(hasEquals) && toLay === 1;

    function doubtIn(place, reading) {
      if (lacksEquals) return reading.text === "=" ? 0 : reading.doubt + AGAINST_THE_RULES;
      const toMendElsewhere = toMend.reduce((sum, n, at) => sum + (places[at] === place ? 0 : n), 0);
      const leavesAFlaw = needs(place, reading).length + toMendElsewhere > toLay;
      const isSecondEquals = reading.text === "=" && !isOpen && !toTake && places.some(hasEquals);
      const isUnfinished = spares(place, reading).length > 0 && !isDigit(place);
      return reading.doubt + AGAINST_THE_RULES * (leavesAFlaw || isSecondEquals) + isUnfinished;
    }

    function doubtOf(place, slot) {
      const shape = shapeOf(place, rest);
      if (shape.includes(slot) || (leansOn[slot] && !shape.includes(leansOn[slot]))) return Infinity;
      const isUseful = (reading) => reading.shape.includes(slot) && !(held?.[0] === place && reading.shape.includes(slotOf(held)));
      const doubts = inReach(place).filter(isUseful).map((reading) => doubtIn(place, reading));
      return Math.min(...doubts, isDigit(place) || start.includes(spotOf(place, slot)) ? UNREADABLE : Infinity);
    }

    const found = places
      .flatMap((place) => kindOf(place).slots.map((slot) => ({ to: spotOf(place, slot), doubt: doubtOf(place, slot) })))
      .filter(({ to, doubt }) => doubt < Infinity && to !== held)
      .map((target) => ({ from: held, ...target, ...poseOf(target.to) }));
    return [...found, ...found.flatMap(otherSide), ...mirrored(held)];
  }

  // A second bar makes an = from below too, and a second I may go before the first.
  function otherSide(target) {
    const { x, y } = origins[target.to[0]];
    const isNewBar = slotOf(target.to) === "upper" && !filled.includes(target.to);
    if (isNewBar) return [{ ...target, y: y + BAR_APART, isMirror: true }];
    return ["second", "third"].includes(slotOf(target.to)) ? [{ ...target, x: x - spacing / 2, isMirror: true }] : [];
  }

  // X and V turn into each other by a slide of either stick, though the board knows of only one.
  function mirrored(held) {
    const text = held && slotOf(held) === "falling" && textOf(held[0]);
    if (text !== "X" && text !== "V") return [];
    const [rising, arm, pose] = [spotOf(held[0], "rising"), spotOf(held[0], "arm"), poseOf(held)];
    const [from, to, slide] = text === "X" ? [rising, arm, -poses.arm[0]] : [arm, rising, poses.arm[0]];
    return [{ from, to, ...pose, x: pose.x + slide, doubt: 0, isMirror: true }];
  }

  // How far each place steps aside, while an empty gap has a stick over it.
  function shifts(spot) {
    const line = lines.find((line) => line.includes(spot[0]));
    if (!isGap(spot[0]) || extents[spot[0]]) return {};
    const away = (place) => line.indexOf(place) - line.indexOf(spot[0]);
    return Object.fromEntries(line.map((place) => [place, Math.sign(away(place)) * OPENING * 0.8 ** (Math.abs(away(place)) - 1)]));
  }

  const isShown = (target) => !target.isMirror && (isDigit(target.to[0]) || (!target.doubt && SIGNS.includes(textOf(target.to[0]))));
  const isOutlined = (spot) => isDigit(spot[0]) && textOf(spot[0]) === "1"; // so that its cell shows
  return { size, origins, poseOf, lifted, reluctance, targets, shifts, isShown, isOutlined, mayTurn: isOpen };
}
