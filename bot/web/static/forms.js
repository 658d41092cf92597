// A form shows what was solved. Work that has not been sent outlasts a change of language.

import { address } from "./live.js";

const KEPT = "kept-fields";

const isSolved = Boolean(document.getElementById("arrival"));
const boxes = () => [...document.querySelectorAll("main :is(input:not([type=hidden]), select, textarea)")];
const kept = navigator.cookieEnabled && sessionStorage.getItem(KEPT); // without cookies, it throws

document.getElementById("language")?.addEventListener("click", ({ currentTarget: link }) => {
  if (!isSolved && navigator.cookieEnabled) sessionStorage.setItem(KEPT, JSON.stringify(boxes().map(({ value, checked }) => ({ value, checked }))));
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
  const url = `${location.origin}${event.target.getAttribute("action")}?${new URLSearchParams(new FormData(event.target))}`;
  if (!event.target.matches(".card") || event.submitter?.name || url !== location.href.split("#")[0]) return;
  event.preventDefault();
  location.replace(url);
});

// More sticks can be removed than moved or added.
function offerCounts() {
  for (const menu of document.querySelectorAll("[data-most-laid] [name=count]")) {
    const isLaying = ["move", "add"].includes(menu.form.elements.action.value);
    for (const option of menu.options) option.hidden = option.disabled = isLaying && +option.value > +menu.closest("[data-most-laid]").dataset.mostLaid;
    if (menu.selectedOptions[0].disabled) menu.value = "";
  }
}

document.addEventListener("change", offerCounts, true);
addEventListener("pageshow", offerCounts);
