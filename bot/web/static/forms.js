// A form shows what was solved. Work that has not been sent outlasts a change of language.

import { address } from "./live.js";

const KEPT = "kept-fields";

const isSolved = Boolean(document.getElementById("arrival"));
const boxes = () => [...document.querySelectorAll("main :is(input:not([type=hidden]), select, textarea)")];
const kept = sessionStorage.getItem(KEPT);

document.getElementById("language")?.addEventListener("click", ({ currentTarget: link }) => {
  if (!isSolved) sessionStorage.setItem(KEPT, JSON.stringify(boxes().map(({ value, checked }) => ({ value, checked }))));
  const target = new URL(address);
  target.searchParams.set("choose", link.hreflang);
  target.hash = "";
  link.href = target;
});

if (kept) {
  sessionStorage.removeItem(KEPT);
  const states = JSON.parse(kept);
  if (states.length === boxes().length) boxes().forEach((box, at) => Object.assign(box, states[at]));
}

// Back brings the page out of the browser's cache as it was left: with the next puzzle in its form.
addEventListener("pageshow", (event) => isSolved && event.persisted && document.querySelector("form.card").reset());

// Asking the same again is no new step for Back to undo.
document.addEventListener("submit", (event) => {
  const url = `${location.origin}${event.target.getAttribute("action")}?${new URLSearchParams(new FormData(event.target, event.submitter))}`;
  if (!event.target.matches(".card") || url !== location.href.split("#")[0]) return;
  event.preventDefault();
  location.replace(url);
});
