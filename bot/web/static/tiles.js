// Number tiles that merge as they are tapped, without waiting for the server, which judges them.
// Taps are a tile, a sign and a tile, as in 2/1. A value is a fraction, [top, bottom].

import { address, play, taps } from "./live.js";
import { unsent } from "./outbox.js";

const MERGE = 3;
const COMPOSING = 229; // Safari's only sign that an Enter ends Japanese input
const SIGNS = {
  "+": ([a, b], [c, d]) => [a * d + c * b, b * d],
  "-": ([a, b], [c, d]) => [a * d - c * b, b * d],
  "*": ([a, b], [c, d]) => [a * c, b * d],
  "/": ([a, b], [c, d]) => [a * d, b * c],
};

const gcd = (a, b) => (b ? gcd(b, a % b) : Math.abs(a));
const label = ([top, bottom]) => `${top}${bottom > 1 ? `/${bottom}` : ""}`.replace("-", "−");

const pad = () => document.querySelector("[data-tiles]");
const rules = () => JSON.parse(pad().dataset.tiles);
const box = () => document.getElementById("answer");

// A hand that cannot be tapped has its typed steps for taps, with a ; between them.
export const undone = (taps) => (rules().isTyped ? taps.replace(/;?[^;]*$/, "") : taps.slice(0, taps.length % MERGE ? -1 : -MERGE));

export const emptyBox = () => box() && (box().value = "");

function merged(left, sign, right) {
  const [top, bottom] = SIGNS[sign](left, right);
  const common = gcd(top, bottom) * Math.sign(bottom);
  return bottom ? [top / common, bottom / common] : null;
}

function after(taps) {
  const { numbers, target, wholeSteps } = rules();
  const row = numbers.map((number) => [number, 1]);
  const done = taps.slice(0, taps.length - (taps.length % MERGE));
  for (const [, left, between, right] of done.matchAll(/(.)(.)(.)/g)) {
    row[right] = merged(row[left], between, row[right]);
    row.splice(left, 1);
  }
  return { row, done, isOver: row.length === 1 || (wholeSteps && row.some(([top]) => top === target)) };
}

function draw(taps) {
  const { inOrder, wholeSteps, steps, signs, prompts } = rules();
  const { row, done, isOver } = after(taps);
  const [first, sign] = taps.slice(done.length);

  function canMerge(at) {
    const made = merged(row[first], sign, row[at]);
    if (made && steps !== "any" && (made[1] > 1 || (steps === "whole" && made[0] < 0))) return false;
    return made && (!inOrder || at === +first + 1) && (!wholeSteps || (made[0] > 0 && made[1] === 1));
  }

  function set(key, value, isEnabled, isChosen) {
    Object.assign(key, { value, disabled: isOver || !isEnabled });
    key.setAttribute("aria-pressed", isChosen);
  }

  const hadFocus = pad().contains(document.activeElement);
  pad().querySelectorAll(".number").forEach((key, at) => {
    key.hidden = at >= row.length;
    if (key.hidden) return;
    key.textContent = label(row[at]);
    if (first === String(at)) set(key, done, true, true);
    else if (sign) set(key, taps + at, canMerge(at), false);
    else set(key, done + at, !inOrder || at < row.length - 1, false);
  });
  pad().querySelectorAll(".sign").forEach((key, at) => {
    const own = signs[at];
    set(key, done + (first ?? "") + own, Boolean(first), sign === own);
  });
  document.getElementById("prompt").textContent = isOver ? "" : prompts[taps.length % MERGE];
  const { hidden, disabled } = document.activeElement;
  if (hadFocus && (hidden || disabled)) document.querySelector("[data-tiles] button:enabled:not([hidden]), #undo").focus();
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-swap]")) return;
  event.preventDefault();
  if (event.submitter?.name) return play(event.submitter.value, { isAnswer: after(event.submitter.value).isOver });
  // The box is emptied at once, or on a slow line the next step would be typed onto this one.
  const answer = box().value;
  emptyBox();
  if (answer.trim()) play(taps(), { answer });
  else box().focus();
});

// Enter sends the box, and Shift+Enter starts its next line.
document.addEventListener("keydown", (event) => {
  const isSending = event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== COMPOSING;
  if (event.target !== box() || !isSending) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

// What was typed comes back to be mended, unless the player has begun something else.
document.addEventListener("drawn", ({ detail }) => {
  if (box() && (detail.isNew || !box().value)) box().value = box().defaultValue;
});

// Only the server reads what is typed. Until it has, the tiles may be out of date, and take no tap.
function redraw() {
  if (!pad()) return;
  if (!rules().isTyped) draw(taps());
  const typed = address.searchParams.has("answer") && unsent().at(-1)?.answer;
  pad().toggleAttribute("inert", Boolean(typed));
  if (typed) document.getElementById("prompt").textContent = `${typed} …`;
}

document.addEventListener("moved", redraw);
if (!document.querySelector(".solved, .answer")) redraw();
