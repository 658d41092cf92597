// Pages work as plain links and forms. These modules make them quick, and patient with a slow line.

import { address, follow, play } from "./live.js";
import * as table from "./table.js";
import * as tiles from "./tiles.js";

const KEPT = "kept-fields";

function undo(all) {
  const { field } = document.getElementById("live").dataset;
  const game = document.querySelector("[data-tiles]") ? tiles : table;
  const taps = all ? "" : game.undone(address.searchParams.get(field) ?? "");
  game.draw(taps);
  const hinted = address.searchParams.get("hinted") ?? "";
  play({ [field]: taps, reveal: "", hinted: taps.startsWith(hinted) ? hinted : taps }, "undo");
}

// These go by what the player has done, which may be ahead of what the server has drawn.
const CONTROLS = {
  undo: () => undo(false),
  reset: () => undo(true),
  turn: (link) => play({ [document.getElementById("live").dataset.field]: link.dataset.taps }, "move"),
  hint(link) {
    const { field } = document.getElementById("live").dataset;
    const given = Math.max(address.searchParams.get("hints"), link.dataset.given);
    const hints = Math.min(given + 1, link.dataset.total);
    play({ hints, hinted: address.searchParams.get(field) ?? "" }, "hint");
  },
};

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(event.target);
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.id === "language") return keepWork(link);
  if (!link.matches("[data-swap]")) return;
  event.preventDefault();
  if (link.ariaDisabled === "true") return;
  if (link.id in CONTROLS) return CONTROLS[link.id](link);
  document.querySelector(".stage")?.setAttribute("inert", ""); // or a tap would call the link off
  follow(link.href, link.id);
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-swap]")) return;
  event.preventDefault();
  if (event.submitter?.name) {
    const { name, value } = event.submitter;
    tiles.draw(value);
    play({ [name]: value }, "move");
  } else if (event.target.answer.value.trim()) {
    play({ answer: event.target.answer.value }, "move");
  } else {
    event.target.answer.focus();
  }
});

// Enter sends a box, and Shift+Enter starts its next line.
document.addEventListener("keydown", (event) => {
  const isSending = event.key === "Enter" && !event.shiftKey && !event.isComposing;
  if (event.target.id !== "answer" || !isSending) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

function keepWork(link) {
  const boxes = [...document.querySelectorAll("main :is(input, select, textarea)[id]")];
  sessionStorage.setItem(KEPT, JSON.stringify(boxes.map((box) => [box.id, box.value])));
  const target = new URL(address);
  target.searchParams.set("choose", link.hreflang);
  target.hash = "";
  link.href = target;
}

for (const [id, value] of JSON.parse(sessionStorage.getItem(KEPT) ?? "[]")) {
  const box = document.getElementById(id);
  if (box) box.value = value;
}
sessionStorage.removeItem(KEPT);

// A link to a round holds its proof after the #. It is handed over, and kept out of the history.
const door = document.getElementById("door");
if (door) {
  door.token.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  door.submit();
}
