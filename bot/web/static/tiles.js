// Number tiles that merge as they are tapped, without waiting for the server, which judges them.
// Taps are a tile, a sign and a tile, as in 2/1. A value is a fraction, [top, bottom].

import { address } from "./live.js";

const MERGE = 3;
const SIGNS = {
  "+": ([a, b], [c, d]) => [a * d + c * b, b * d],
  "-": ([a, b], [c, d]) => [a * d - c * b, b * d],
  "*": ([a, b], [c, d]) => [a * c, b * d],
  "/": ([a, b], [c, d]) => [a * d, b * c],
};

const gcd = (a, b) => (b ? gcd(b, a % b) : Math.abs(a));
const label = ([top, bottom]) => `${top}${bottom > 1 ? `/${bottom}` : ""}`.replace("-", "−");

export const undone = (taps) => taps.slice(0, taps.length % MERGE ? -1 : -MERGE);

function merged(left, sign, right) {
  const [top, bottom] = SIGNS[sign](left, right);
  const common = gcd(top, bottom) * Math.sign(bottom);
  return bottom ? [top / common, bottom / common] : null;
}

export function draw(taps) {
  const pad = document.querySelector("[data-tiles]");
  const { numbers, target, inOrder, wholeSteps, prompts } = JSON.parse(pad.dataset.tiles);
  const row = numbers.map((number) => [number, 1]);
  const done = taps.slice(0, taps.length - (taps.length % MERGE));
  const [first, sign] = taps.slice(done.length);
  for (const [, left, between, right] of done.matchAll(/(.)(.)(.)/g)) {
    row[right] = merged(row[left], between, row[right]);
    row.splice(left, 1);
  }
  const isOver = row.length === 1 || (wholeSteps && row.some(([top]) => top === target));

  function canMerge(at) {
    const made = merged(row[first], sign, row[at]);
    return made && (!inOrder || at === +first + 1) && (!wholeSteps || (made[0] > 0 && made[1] === 1));
  }

  function set(key, value, isEnabled, isChosen) {
    Object.assign(key, { value, disabled: isOver || !isEnabled, ariaPressed: String(isChosen) });
  }

  const hadFocus = pad.contains(document.activeElement);
  pad.querySelectorAll(".number").forEach((key, at) => {
    key.hidden = at >= row.length;
    if (key.hidden) return;
    key.textContent = label(row[at]);
    if (first === String(at)) set(key, done, true, true);
    else if (sign) set(key, taps + at, canMerge(at), false);
    else set(key, done + at, !inOrder || at < row.length - 1, false);
  });
  pad.querySelectorAll(".sign").forEach((key, at) => {
    const own = Object.keys(SIGNS)[at];
    set(key, done + (first ?? "") + own, Boolean(first), sign === own);
  });
  document.getElementById("prompt").textContent = isOver ? "" : prompts[taps.length % MERGE];
  const { hidden, disabled } = document.activeElement;
  if (hadFocus && (hidden || disabled)) document.querySelector("[data-tiles] button:enabled:not([hidden]), #undo").focus();
}

document.addEventListener("refused", () => {
  if (document.querySelector("[data-tiles]")) draw(address.searchParams.get("taps") ?? "");
});
