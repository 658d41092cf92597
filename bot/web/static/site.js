// Pages work as plain links and forms. These modules make them quick, and patient with a slow line.

import "./clock.js";
import "./door.js";
import "./gestures.js";
import "./menus.js";
import "./notes.js";
import "./sketch.js";
import { address, askForHint, awaited, follow, play, taps, tell } from "./live.js";
import { isForARound } from "./outbox.js";
import * as table from "./table.js";
import * as tiles from "./tiles.js";

const DOUBLE_PRESS = 1000; // ms, for a hint that may cost points
const NOTICE = 3000;

let hintedAt = -Infinity;

// Or a tap on this one would call the request off.
const waitForAnotherBoard = () => document.querySelector(".stage")?.setAttribute("inert", "");

// These go by what the player has done, which may be ahead of what the server has drawn.
const CONTROLS = {
  undo: () => play((document.querySelector("[data-tiles]") ? tiles : table).undone(taps())),
  reset() {
    tiles.emptyBox();
    play("");
  },
  reveal() {
    play("", { reveal: 1 });
    waitForAnotherBoard();
  },
  turn: () => table.turn(),
  hint(link, event) {
    const isDouble = event.detail > 1 || (isForARound && event.timeStamp - hintedAt < DOUBLE_PRESS);
    if (awaited.hint || isDouble) return;
    hintedAt = event.timeStamp;
    askForHint(+link.dataset.given + 1);
  },
};

document.addEventListener("click", (event) => {
  if (event.target.id === "copy") return copy("result", `\n${location.origin}${event.target.dataset.page}`);
  if (event.target.dataset.copy) return copy(event.target.dataset.copy, "", "text");
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.matches(".share")) return share(link, event);
  if (!link.matches("[data-swap]")) return;
  event.preventDefault();
  if (link.getAttribute("aria-disabled") === "true") return;
  if (link.id in CONTROLS) return CONTROLS[link.id](link, event);
  if (link.dataset.did && event.detail > 1) return; // or a double tap could skip two
  if (link.dataset.sure && !isSure(link)) return;
  waitForAnotherBoard();
  if (link.dataset.did) follow(address.href, link.dataset.did);
  else follow(link.href, link.id);
});

// What cannot be undone takes a second press.
function isSure(link) {
  if (link.textContent === link.dataset.sure) return true;
  const label = link.textContent;
  link.textContent = link.dataset.sure;
  setTimeout(() => link.textContent === link.dataset.sure && (link.textContent = label), NOTICE);
  return false;
}

// A link that looks like a button takes Space as a button does.
document.addEventListener("keydown", (event) => {
  if (!event.target.matches("a.button, a[role=button]") || ![" ", "Enter"].includes(event.key)) return;
  event.preventDefault();
  if (!event.repeat) event.target.click();
});

// Without https there is no clipboard, and the link just opens the bare puzzle.
function share(link, event) {
  if (!navigator.clipboard) return;
  event.preventDefault();
  navigator.clipboard.writeText(link.href).then(() => notice(link.dataset.copied ?? "copied"), () => location.assign(link.href));
}

// With no clipboard, the text is selected for the player to copy.
async function copy(id, after, state = id) {
  const source = document.getElementById(id);
  try {
    await navigator.clipboard.writeText(source.textContent + after);
    notice(state);
  } catch {
    source.classList.remove("unseen");
    getSelection().selectAllChildren(source);
  }
}

function notice(state) {
  tell(state);
  setTimeout(() => tell(""), NOTICE);
}
