// Pages work as plain links and forms. This swaps the changed part in without a reload.

import { setTable } from "./table.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
let latest = 0;

async function show(address, focus) {
  const turn = ++latest;
  let response, page;
  try {
    response = await fetch(address);
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    // Loading it the ordinary way lets the browser say what is wrong.
  }
  if (turn !== latest) return;
  const fresh = page?.getElementById("live");
  if (!fresh) return location.assign(address);
  const draft = document.getElementById("answer")?.value;
  document.getElementById("live").replaceWith(fresh);
  document.querySelector("header").replaceWith(page.querySelector("header"));
  document.title = page.title;
  // A new puzzle comes by a redirect, and is the one step that Back should undo.
  history[response.redirected ? "pushState" : "replaceState"](null, "", response.url);
  if (draft && focus === "#hint") document.getElementById("answer").value = draft;
  if (fresh.querySelector("[data-from]")) fresh.querySelector(".board").scrollIntoView({ block: "nearest" });
  const said = [...fresh.querySelectorAll("[data-announce]")].map((part) => part.textContent);
  document.getElementById("announcer").textContent = said.join(" ");
  enliven();
  for (const wanted of [".solved #next", focus, "[data-table] [tabindex='0']", "#live a.button"]) {
    const target = document.querySelector(`${wanted}:not(:disabled)`);
    if (target) return target.focus({ preventScroll: true });
  }
}

function enliven() {
  const table = document.querySelector("[data-table] svg");
  if (table) {
    setTable(table, (from, to) => {
      const address = new URL(location);
      address.searchParams.set("moves", (address.searchParams.get("moves") ?? "") + from + to);
      show(address, `[data-table] [data-spot="${to}"]`);
    });
  }
  if (!calm.matches) slide([...document.querySelectorAll("[data-from]")]);
}

// Each moved stick of a solution travels from where it was to where it is drawn.
function slide(sticks) {
  const duration = 800;
  sticks.forEach((stick, order) => {
    const [x, y, angle] = stick.dataset.from.split(" ").map(Number);
    const from = new DOMMatrix().translate(x, y).rotate(angle);
    const to = DOMMatrix.fromMatrix(stick.transform.baseVal.consolidate().matrix);
    stick.animate([{ transform: `${from}` }, { transform: `${to}` }], {
      duration,
      delay: 300 + order * duration,
      easing: "ease-in-out",
      fill: "backwards",
    });
  });
  for (const arrow of document.querySelectorAll(".arrow")) {
    const delay = 300 + sticks.length * duration;
    arrow.animate({ opacity: [0, 1] }, { duration: 300, delay, fill: "backwards" });
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-swap]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  show(link.href, `#${link.id}`);
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-swap]")) return;
  event.preventDefault();
  const fields = new URLSearchParams(new FormData(event.target, event.submitter));
  show(`?${fields}`, `#${document.activeElement.id || event.submitter.id}`);
});

// Enter checks an answer, and Shift+Enter starts its next step.
document.addEventListener("keydown", (event) => {
  if (event.target.id !== "answer" || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

addEventListener("popstate", () => show(location.href, "#next"));

enliven();
