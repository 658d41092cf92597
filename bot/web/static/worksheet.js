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

function addressOfMenus() {
  const fields = new URLSearchParams(new FormData(form));
  if (!fields.get("seed").trim()) fields.set("seed", fields.get("shown"));
  fields.delete("shown");
  return `/worksheet?${fields}`;
}

const isPrintable = () => !sheet.matches(".behind") && sheet.querySelector(".paper");

offer();
let lastAsked = addressOfMenus();
let pending = null; // the latest request, until it is answered

async function redraw() {
  sheet.classList.add("behind"); // until the server's own markup replaces it
  const request = (pending = follow((lastAsked = addressOfMenus()), "sheet"));
  await request;
  if (pending !== request) return;
  pending = null;
  sheet.querySelector(".error")?.scrollIntoView({ block: "nearest" });
}

function followMenus() {
  offer();
  if (addressOfMenus() !== lastAsked) redraw();
}

form.addEventListener("change", followMenus);
addEventListener("pageshow", followMenus); // Back may have put the menus as they were

// Or it would press New sheet, which changes the seed.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  followMenus();
});

document.getElementById("print").addEventListener("click", async () => {
  followMenus();
  if (!pending && !isPrintable()) redraw();
  while (pending) await pending;
  if (isPrintable()) print();
});
