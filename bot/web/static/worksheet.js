// The sheet follows the menus, so that what is printed is what they show.

import { follow } from "./live.js";

const form = document.getElementById("menus");
const takes = JSON.parse(form.dataset.takes);
const sheet = document.getElementById("live");

// A menu offers nothing that the chosen kind of puzzle would refuse.
function offer() {
  for (const field of form.querySelectorAll("fieldset input")) {
    field.disabled = !takes[form.elements.kind.value].includes(field.name);
  }
}

function wanted() {
  const fields = new URLSearchParams(new FormData(form));
  if (!fields.get("seed").trim()) fields.set("seed", fields.get("shown"));
  fields.delete("shown");
  return `/worksheet?${fields}`;
}

const isPrintable = () => !sheet.matches(".behind") && sheet.querySelector(".paper");

offer();
let asked = wanted();
let drawing = null; // while the sheet is behind the menus

function redraw() {
  offer();
  if (wanted() === asked) return;
  asked = wanted();
  sheet.classList.add("behind"); // until the server's own markup replaces it
  const own = follow(asked, "sheet").then(() => {
    if (drawing === own) drawing = null;
  });
  drawing = own;
}

form.addEventListener("change", redraw);
addEventListener("pageshow", redraw); // Back may have put the menus as they were

document.getElementById("print").addEventListener("click", async () => {
  if (!drawing && !isPrintable()) asked = "";
  redraw();
  while (drawing) await drawing;
  if (isPrintable()) print();
  else sheet.scrollIntoView({ block: "nearest" });
});
