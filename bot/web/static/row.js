// An equation on the table: where its sticks lie on this screen, and where a stick may be put.

import { Equation, SIGNS, UNREADABLE, isGap } from "./equation.js";
import { doubtOfLifting, lifted, offers } from "./offers.js";

const HALF = 49; // of a stick
const BAR_APART = 42; // from a − to the second bar that would make it an =
const OPENING = 42; // how far a gap pushes its neighbours aside
const LARGE = 0.42; // pixels to a unit, past which a board need not wrap to grow
const MOST_ROWS = 4;

let lastBreaks = { key: "", cells: [] };

export function plan(task, filled, box, isOver) {
  const equation = new Equation(task.row, filled);
  const { size, origins, poseOf, lines, spacing } = laidOut(equation, isOver ? [] : task.start, box);

  // A second bar makes an = from below too, a second I may go first, and an X opens either way.
  function otherSide(target) {
    const { x, y } = origins[target.to[0]];
    const slot = equation.slotOf(target.to);
    if (slot === "upper") return [{ ...target, y: y + BAR_APART, isMirror: true }];
    if (slot === "arm" && target.from?.[0] === target.to[0]) return [{ ...target, x: 2 * x - target.x, isMirror: true }];
    return slot === "second" || slot === "third" ? [{ ...target, x: x - spacing / 2, isMirror: true }] : [];
  }

  // A player may take either stick of an X or a V, but the board can build only on the falling one.
  // So when that is the one in hand, it is the other that the board is told has moved.
  function asTheOtherStick(found, held) {
    const text = held && equation.slotOf(held) === "falling" && equation.textOf(held[0]);
    if (text !== "X" && text !== "V") return found;
    const other = targets(equation.spotOf(held[0], text === "X" ? "rising" : "arm"));
    const here = found.filter(({ to }) => to[0] === held[0]);
    const elsewhere = other.filter(({ to }) => to[0] !== held[0]);
    const [pose, slide] = [poseOf(held), equation.poses.arm[0]];
    const slid = other.find(({ to }) => to === equation.spotOf(held[0], text === "X" ? "arm" : "rising"));
    const sides = slid ? (text === "X" ? [-slide, slide] : [slide]) : [];
    return [...here, ...elsewhere, ...sides.map((side) => ({ ...slid, ...pose, x: pose.x + side, isMirror: true }))];
  }

  function targets(held) {
    const found = offers(equation, task, held).map((offer) => ({ ...offer, ...poseOf(offer.to) }));
    return asTheOtherStick([...found, ...found.flatMap(otherSide)], held);
  }

  // How far each place steps aside, while an empty gap has a stick over it.
  function shifts([gap]) {
    if (!isGap(gap) || equation.shapeOf(gap).length) return {};
    const line = lines.find((line) => line.includes(gap));
    const shift = (away) => Math.sign(away) * OPENING * 0.8 ** (Math.abs(away) - 1);
    return Object.fromEntries(line.map((place, at) => [place, shift(at - line.indexOf(gap))]));
  }

  return {
    size,
    origins,
    poseOf,
    targets,
    shifts,
    mayTurn: equation.isOpen,
    lifted: (spot) => lifted(equation, spot),
    doubtOfLifting: (spot) => doubtOfLifting(equation, task, spot),
    // Other slots would be a tangle, and show only under the stick.
    isShown: ({ to: [place], doubt }) => equation.isDigit(place) || (!doubt && SIGNS.includes(equation.textOf(place))),
    isOutlined: ([place]) => equation.isDigit(place) && equation.textOf(place) === "1", // so that its cell shows
  };
}

// A cell that is empty or unreadable keeps the room that it has in `start`.
function laidOut(equation, start, box) {
  const { places, isRoman, isOpen, equalsGap } = equation;
  const spacing = isRoman || isOpen ? 84 : 62; // wider where a gap may have to take a stick
  const [height, margins] = isRoman ? [170, 110] : [290, 32]; // the last I may get a foot
  const poses = { ...equation.poses, second: [spacing, 0, -90], third: [2 * spacing, 0, -90] };

  function extentOf(place) {
    const isSettled = !["", UNREADABLE].includes(equation.textOf(place));
    const shape = equation.shapeOf(place, [...equation.spots, ...(isSettled ? [] : start)]);
    const ends = (equation.isDigit(place) && shape.length ? equation.slotsOf(place) : shape).flatMap((slot) => {
      const [x, , angle] = poses[slot];
      const reach = HALF * Math.cos((angle * Math.PI) / 180);
      return [x - reach, x + reach];
    });
    return ends.length ? { left: Math.min(...ends), span: Math.max(...ends) - Math.min(...ends) + spacing } : { span: 0 };
  }

  const extents = Object.fromEntries(places.map((place) => [place, extentOf(place)]));
  const widthOf = (line) => line.reduce((sum, place) => sum + extents[place].span, 0);
  // A gap stays with the cell before it, whose number a new stick there would join.
  const linesOf = (breaks) => [places[0], ...breaks].map((first, at) => places.slice(places.indexOf(first), breaks[at] && places.indexOf(breaks[at])));
  const sizeOf = (breaks) => [Math.max(...linesOf(breaks).map(widthOf)) + margins, (breaks.length + 1) * height];
  const breaks = chooseBreaks(equation, box, sizeOf);
  const [lines, size, origins] = [linesOf(breaks), sizeOf(breaks), {}];
  lines.forEach((line, number) => {
    let x = (size[0] - widthOf(line)) / 2;
    for (const place of line) {
      const { left, span } = extents[place];
      origins[place] = { x: span ? x + spacing / 2 - left : x, y: (number + 0.5) * height };
      x += span;
    }
  });

  function poseOf(spot) {
    const [place, slot] = [spot[0], equation.slotOf(spot)];
    const [x, y, angle] = poses[slot];
    const bars = equation.shapeOf(place).includes("upper") ? { level: equalsGap, upper: -equalsGap } : { upper: -BAR_APART };
    return { x: origins[place].x + (extents[place].span ? x : 0), y: origins[place].y + (bars[slot] ?? y), angle };
  }

  return { size, origins, poseOf, lines, spacing };
}

// The cells that start a row. Each is a sign, so no number is split. They change only if they must.
function chooseBreaks(equation, box, sizeOf) {
  const key = JSON.stringify([equation.symbols, box]);
  const isSign = (cell) => SIGNS.includes(equation.symbolAt(cell)) && [...SIGNS, UNREADABLE].includes(equation.textOf(cell));
  if (lastBreaks.key === key && lastBreaks.cells.every(isSign)) return lastBreaks.cells;

  function merit(breaks) {
    const [across, down] = sizeOf(breaks);
    const isAtEquals = breaks.some((cell) => equation.symbolAt(cell) === "=");
    return Math.min(box[0] / across, box[1] / down, LARGE) * 0.9 ** breaks.length * (isAtEquals ? 1.04 : 1);
  }

  let choices = [[]];
  for (const cell of equation.cells.slice(1).filter(isSign)) {
    choices = [...choices, ...choices.map((breaks) => [...breaks, cell])].filter((breaks) => breaks.length < MOST_ROWS);
  }
  lastBreaks = { key, cells: choices.reduce((a, b) => (merit(b) > merit(a) ? b : a)) };
  return lastBreaks.cells;
}
