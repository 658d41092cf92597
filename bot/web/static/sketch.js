// Copying a figure by tapping sticks onto a lattice. The form and the address keep what is there.

import { nearest, toLevelStick } from "./aim.js";
import { address, showAddress } from "./live.js";

const REACH = 50; // in the picture's units, in which a stick is about 100 long
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const board = document.querySelector("[data-sketch]");
const places = [...(board?.querySelectorAll(".place") ?? [])];
const clear = document.getElementById("clear");
const clearLabel = clear?.textContent;

let cleared = []; // what Clear took away, until the next tap

const laid = () => places.filter((place) => place.getAttribute("aria-checked") === "true");
const middle = (place) => place.transform.baseVal.consolidate().matrix;

function toggle(changed) {
  const before = laid();
  for (const place of changed) place.setAttribute("aria-checked", !before.includes(place));
  cleared = laid().length || changed.length < 2 ? [] : changed;
  clear.textContent = cleared.length ? clear.dataset.again : clearLabel;
  document.getElementById("live")?.remove(); // it answers the figure as it was
  keep();
}

// Under another name than the form's, so that a reload does not solve it.
function keep() {
  const form = board.closest("form");
  form.elements.board.value = laid().map((place) => place.dataset.spot).join(" ");
  const fields = new URLSearchParams(new FormData(form));
  fields.set("sketch", fields.get("board"));
  fields.delete("board");
  address.search = fields;
  showAddress();
  count();
}

function count() {
  const sign = document.getElementById("sketched");
  sign.textContent = `${sign.dataset.label}: ${laid().length}`;
}

function distance(place, { clientX: x, clientY: y }) {
  return toLevelStick(new DOMPoint(x, y).matrixTransform(place.getScreenCTM().inverse()));
}

function moveTo(place) {
  for (const other of places) other.tabIndex = other === place ? 0 : -1;
  place.focus({ preventScroll: true });
}

function onward(from, [dx, dy]) {
  const offset = (place) => [middle(place).e - middle(from).e, middle(place).f - middle(from).f];
  const ahead = places.filter((place) => offset(place)[0] * dx + offset(place)[1] * dy > 1);
  return nearest(ahead, (place) => Math.hypot(...offset(place))) ?? from;
}

if (board) {
  places[0].tabIndex = 0;
  count();
  board.addEventListener("click", (event) => {
    // A screen reader's click has no point.
    const place = event.detail ? nearest(places, (place) => distance(place, event), REACH) : event.target.closest(".place");
    if (place) toggle([place]);
  });
  board.addEventListener("keydown", (event) => {
    if (event.key in ARROWS) moveTo(onward(event.target, ARROWS[event.key]));
    else if ([" ", "Enter"].includes(event.key)) toggle([event.target]);
    else return;
    event.preventDefault();
  });
  clear.addEventListener("click", () => toggle(cleared.length ? cleared : laid()));
  board.closest("form").addEventListener("change", keep);
}
