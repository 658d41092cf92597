// Picking sticks up and putting them down, by pointer or by keyboard.
// It knows where things lie, and nothing of what they mean. A move shows at once.

import { address, hand, play } from "./live.js";

const MOVE = 4; // characters
const NOWHERE = "--";
const REACH = 60; // in the picture's units, where a stick is about 100 long
const SNAP = 80;
const DRAG = 12;
const ARMS = { stick: 36, slot: 20 }; // how much of each counts as it, both ways from its middle
const LEANING = 14; // how much nearer than a crossing slot a stick must be, to be meant

const pictures = new Map(); // by the taps that led to each
let held = null; // a stick, with the transform that it lay at
let pressed = null;
let lastSpot = null;

const table = () => document.querySelector("[data-table]");
const parts = (role) => [...(table()?.querySelectorAll(`.${role}`) ?? [])];
const field = () => document.getElementById("live").dataset.field;
const taps = () => address.searchParams.get(field()) ?? "";
const isLaying = () => Boolean(held) || (table().dataset.table === "add" && table().dataset.spare > 0);
const offered = () => parts(isLaying() ? "slot" : "stick");

export const undone = (taps) => taps.slice(0, -MOVE);

export function draw(taps) {
  hold(null);
  const board = document.querySelector(".board");
  board.inert = !pictures.has(taps); // after a reload, until the server has drawn it
  if (pictures.has(taps)) [board.innerHTML, board.dataset.spare] = pictures.get(taps);
  if (table()) hold(null);
}

function remember() {
  pictures.set(taps(), [table().innerHTML, table().dataset.spare]);
}

function offer(part) {
  for (const other of [...parts("stick"), ...parts("slot")]) other.tabIndex = other === part ? 0 : -1;
}

function hold(stick) {
  held?.stick.setAttribute("transform", held.home);
  held?.stick.classList.remove("held");
  const before = held?.stick;
  held = stick && { stick, home: stick.getAttribute("transform") };
  hand.isBusy = Boolean(held);
  if (!table()) return;
  stick?.classList.add("held");
  for (const slot of parts("near")) slot.classList.remove("near");
  table().classList.toggle("holding", isLaying());
  const last = offered().find((part) => part === before || part.dataset.spot === lastSpot);
  offer(stick ? nearest(parts("slot"), poseOf(stick), Infinity) : (last ?? offered()[0]));
}

// With no stick it adds one, and with no slot it removes one.
function move(stick, slot) {
  hold(null);
  remember();
  const [from, to] = [stick, slot].map((part) => part?.dataset.spot ?? NOWHERE);
  if (stick && slot) {
    const [a, b] = [stick, slot].map((part) => poseOf(part));
    for (const [part, pose, spot] of [[stick, b, to], [slot, a, from]]) {
      place(part, pose);
      part.dataset.spot = spot;
    }
  } else {
    (stick ?? slot).setAttribute("class", stick ? "gone" : "laid");
    table().dataset.spare -= 1;
  }
  lastSpot = slot ? to : from;
  play({ [field()]: taps() + from + to }, "move");
  hold(null);
}

function choose(part) {
  if (part?.matches(".slot")) return isLaying() && move(held?.stick, part);
  if (part && table().dataset.table === "remove") return table().dataset.spare > 0 && move(part, null);
  hold(part);
}

function place(part, { x, y, angle }) {
  part.setAttribute("transform", `translate(${x} ${y}) rotate(${angle})`);
}

function poseOf(part) {
  const { a, b, e, f } = part.transform.baseVal.consolidate().matrix;
  return { x: e, y: f, angle: (Math.atan2(b, a) * 180) / Math.PI, scale: Math.hypot(a, b) };
}

function distance(part, point) {
  const [pose, arm] = [poseOf(part), ARMS[part.classList[0]]];
  const local = new DOMMatrix().rotate(-pose.angle).transformPoint({ x: point.x - pose.x, y: point.y - pose.y });
  return Math.hypot(Math.max(Math.abs(local.x) - arm * pose.scale, 0), local.y);
}

// So the middle of a − means its upright, and not the bar just above that would make an =.
function nearest(candidates, point, reach) {
  const away = (part) => distance(part, point) + LEANING * (held && part.matches(".stick")) + LEANING * part.matches(".unlikely");
  const best = candidates.reduce((a, b) => (away(b) < away(a) ? b : a), candidates[0]);
  return best && away(best) <= reach ? best : null;
}

function pointAt({ clientX, clientY }) {
  const svg = table().querySelector("svg");
  return new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
}

const under = (event) => nearest([...parts("stick"), ...(isLaying() ? parts("slot") : [])], pointAt(event), REACH);

// The slot that a dragged stick would fall into, unless it is nearer home.
function landing(point) {
  const slot = nearest(parts("slot"), point, SNAP);
  const fromHome = Math.hypot(point.x - pressed.home.x, point.y - pressed.home.y);
  return slot && Math.hypot(point.x - poseOf(slot).x, point.y - poseOf(slot).y) < fromHome + 1 ? slot : null;
}

function on(type, handle) {
  document.addEventListener(type, (event) => event.target.closest?.("[data-table]") && handle(event), { passive: false });
}

// A finger that lands on no stick may scroll the page.
on("touchstart", (event) => under(event.touches[0]) && event.preventDefault());

on("pointerdown", (event) => {
  if (event.button) return;
  const part = under(event);
  const again = part === held?.stick;
  choose(part);
  pressed = held && { point: pointAt(event), home: poseOf(held.stick), again, dragged: false };
  if (pressed) table().setPointerCapture(event.pointerId);
});

on("pointermove", (event) => {
  if (!pressed) return;
  const point = pointAt(event);
  pressed.dragged ||= Math.hypot(point.x - pressed.point.x, point.y - pressed.point.y) > DRAG;
  if (!pressed.dragged) return;
  const slot = landing(point);
  place(held.stick, { x: point.x, y: point.y, angle: (slot ? poseOf(slot) : pressed.home).angle });
  for (const other of parts("slot")) other.classList.toggle("near", other === slot);
});

on("pointerup", (event) => {
  if (!pressed) return;
  const slot = pressed.dragged && landing(pointAt(event));
  if (slot) move(held.stick, slot);
  else if (pressed.dragged || pressed.again) hold(null);
  pressed = null;
});

on("pointercancel", () => {
  pressed = null;
  hold(null);
});

// A screen reader clicks the part itself, with no pointer events before.
on("click", (event) => event.detail || choose(event.target.closest("[data-spot]")));

on("keydown", (event) => {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (step) {
    const rank = (part) => part.dataset.spot.toLowerCase()[0] + part.dataset.spot;
    const order = offered().toSorted((a, b) => (rank(a) < rank(b) ? -1 : 1));
    offer(order.at((order.indexOf(event.target) + step) % order.length));
  } else if (event.key === "Enter" || event.key === " ") {
    choose(event.target);
  } else if (event.key === "Escape") {
    hold(null);
  } else {
    return;
  }
  event.preventDefault();
  focus();
});

const focus = () => table().querySelector("[tabindex='0']")?.focus({ preventScroll: true });

function ready(isNew) {
  if (isNew) pictures.clear();
  if (!table()) return;
  const hadFocus = table().contains(document.activeElement);
  hold(null);
  remember();
  if (hadFocus) focus();
}

document.addEventListener("drawn", (event) => ready(event.detail.isNew));
document.addEventListener("refused", () => table() && draw(taps()));
// A stick that is still held must not keep the other controls waiting.
document.addEventListener("pointerdown", (event) => held && !event.target.closest("[data-table]") && hold(null));
document.addEventListener("focusin", (event) => held && !event.target.closest("[data-table]") && hold(null));
ready(true);
