// The menus of puzzles and levels. Closing one hands the focus back to its button.

const opened = () => document.querySelectorAll(".menu[open]");

function close(menu) {
  if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
  menu.open = false;
}

document.addEventListener("click", ({ target }) => {
  for (const menu of opened()) if (!menu.contains(target) || target.closest("a")) close(menu);
});

document.addEventListener("focusin", ({ target }) => {
  for (const menu of opened()) if (!menu.contains(target)) close(menu);
});

document.addEventListener("keydown", (event) => {
  const menu = event.target.closest(".menu[open]");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") opened().forEach(close);
  if (!menu || !step) return;
  event.preventDefault();
  const stops = [...menu.querySelectorAll("summary, a")];
  stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
});
