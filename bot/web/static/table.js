// Draws the sticks as the address has them, and as a hand holds them, with no wait for the server.
// A move is two spots of two characters each: where the stick was, and where it goes.

import { without } from "./equation.js";
import * as lattice from "./lattice.js";
import { play, taps } from "./live.js";
import * as row from "./row.js";

const MOVE = 4; // characters
const NOWHERE = "--";
const TURN = "turn";
const LARGEST = 1.25; // pixels to a unit

// The spot of the stick in hand, the target that it is over, where it has been dragged to, and
// the spot that the keyboard is at.
export const hand = { held: null, near: null, at: null, cursor: null };

// The game as it was last drawn.
export let game = null;

export const board = () => document.querySelector("[data-sticks]");
export const undone = (taps) => taps.slice(0, -MOVE);
export const turn = () => taps().endsWith(TURN) || play(taps() + TURN, { isAnswer: true });

const parts = (role) => [...board().querySelectorAll(`.${role}`)];

function filledAfter(start, taps) {
  const moves = [...taps.replace(TURN, "").matchAll(/(..)(..)/g)];
  return moves.reduce((spots, [, from, to]) => without([...spots, to], [from, NOWHERE]), start);
}

const movedIn = (start, filled) => Math.max(without(start, filled).length, without(filled, start).length);

// With no `from` it adds a stick, and with no `to` it removes one.
export function move(from, to) {
  const { start, count } = game.task;
  const next = taps() + (from ?? NOWHERE) + (to ?? NOWHERE);
  Object.assign(hand, { held: null, near: null, at: null, cursor: to ?? from });
  play(next, { isAnswer: movedIn(start, filledAfter(start, next)) === count });
}

export function hold(spot) {
  Object.assign(hand, { held: spot, near: null, at: null, cursor: spot ?? hand.held ?? hand.cursor });
  draw();
}

export function draw() {
  if (!board()) return void (game = null);
  const task = JSON.parse(board().dataset.sticks);
  const filled = filledAfter(task.start, taps());
  const isOver = !board().hasAttribute("data-table");
  if (isOver || !filled.includes(hand.held)) hand.held = null;
  const box = [board().clientWidth, board().clientHeight];
  const plan = task.row ? row.plan(task, filled, box, isOver) : lattice.plan(board(), filled);
  const hasSpare = movedIn(task.start, filled) < task.count;
  const movable = { move: filled, add: without(filled, task.start), remove: hasSpare ? filled : [] }[task.action];
  const isLaying = !isOver && (Boolean(hand.held) || (task.action === "add" && hasSpare));
  const targets = isOver || task.action === "remove" ? [] : plan.targets(hand.held);
  game = { task, filled, plan, targets, isLaying, movable: isOver ? [] : movable };
  if (plan.size) frame(plan.size, box);
  drawSticks();
  drawHand();
}

function frame([width, height], box) {
  const [across, down] = [Math.max(width, box[0] / LARGEST), Math.max(height, box[1] / LARGEST)];
  board().querySelector("svg").setAttribute("viewBox", [(width - across) / 2, (height - down) / 2, across, down].join(" "));
}

function drawSticks() {
  const { task, filled, plan, targets, movable, isLaying } = game;
  const [sticks, slots] = [parts("stick"), parts("slot")];
  for (const spot of without(filled, sticks.map((stick) => stick.dataset.spot))) {
    const stick = sticks[0].parentNode.appendChild(sticks[0].cloneNode(true));
    stick.dataset.spot = spot;
    stick.setAttribute("aria-label", slots.find((slot) => slot.dataset.spot === spot).getAttribute("aria-label"));
    stick.classList.remove("hinted");
  }
  for (const stick of parts("stick")) {
    const { spot } = stick.dataset;
    if (!filled.includes(spot)) stick.remove();
    stick.classList.toggle("moved", !task.start.includes(spot));
    stick.classList.toggle("held", spot === hand.held);
    stick.setAttribute("aria-disabled", !movable.includes(spot));
  }
  for (const slot of slots) {
    const { spot } = slot.dataset;
    const target = targets.find((target) => target.to === spot);
    const isLeft = task.start.includes(spot) && board().hasAttribute("data-table");
    slot.toggleAttribute("hidden", filled.includes(spot) || !(target || isLeft || slot.matches(".hinted")));
    slot.classList.toggle("shown", Boolean(isLaying && target && plan.isShown(target)));
    slot.classList.toggle("faint", isLeft || plan.isOutlined(spot));
  }
  for (const gap of parts("gap")) {
    const isEmpty = !filled.some((spot) => spot[0] === gap.dataset.place);
    gap.toggleAttribute("hidden", !isEmpty);
    gap.classList.toggle("shown", isLaying && targets.some(({ to, doubt }) => to[0] === gap.dataset.place && !doubt));
  }
  board().classList.toggle("holding", isLaying);
}

// What changes while a finger moves: the stick under it, and the place that would take it.
export function drawHand() {
  const { held, near, at } = hand;
  const shifts = near ? game.plan.shifts(near.to) : {};
  for (const part of [...parts("stick"), ...parts("slot")]) {
    const { spot } = part.dataset;
    const [pose, isSlot] = [game.plan.poseOf(spot), part.matches(".slot")];
    const isDragged = at && spot === held && !isSlot;
    const isNear = isSlot && near?.to === spot;
    if (isDragged) place(part, { x: at.x, y: at.y, angle: (near ?? pose).angle });
    else place(part, isNear && game.task.row ? near : pose, shifts[spot[0]]);
    part.classList.toggle("near", isNear);
  }
  for (const gap of parts("gap")) {
    gap.classList.toggle("near", near?.to[0] === gap.dataset.place);
    place(gap, { ...game.plan.origins[gap.dataset.place], angle: 0 }, shifts[gap.dataset.place]);
  }
  const stops = keyboardStops();
  const stop = stops.find((part) => part.dataset.spot === hand.cursor) ?? stops[0];
  for (const part of [...parts("stick"), ...parts("slot")]) part.tabIndex = part === stop ? 0 : -1;
}

// In reading order: the slots for the stick in hand, and where it was; or else the sticks.
export function keyboardStops() {
  const slots = parts("slot").filter((slot) => game.isLaying && game.targets.some((t) => !t.isMirror && t.to === slot.dataset.spot));
  const sticks = parts("stick").filter(({ dataset }) => (game.isLaying ? dataset.spot === hand.held : game.movable.includes(dataset.spot)));
  const rank = ({ dataset }) => dataset.spot[0].toLowerCase() + dataset.spot;
  return [...slots, ...sticks].sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
}

export const focus = () => board().querySelector("[tabindex='0']")?.focus({ preventScroll: true });

// In older browsers, a CSS translate for the shift would take the place of this.
function place(part, { x, y, angle }, shift = 0) {
  part.setAttribute("transform", `translate(${x + shift} ${y}) rotate(${angle})`);
}

// The server's picture replaces this one part by part, so the focus has to be put back.
function redraw(event) {
  if (event.detail?.isNew) Object.assign(hand, { held: null, near: null, at: null, cursor: null });
  const hadFocus = board()?.contains(document.activeElement.parentNode);
  draw();
  if (hadFocus) focus();
}

document.addEventListener("drawn", redraw);
document.addEventListener("moved", redraw);
if (document.querySelector(".stage")) new ResizeObserver(draw).observe(document.querySelector(".stage"));
draw();
