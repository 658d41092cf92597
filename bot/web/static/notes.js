// The box of verdicts and hints keeps its size, so it shows when there is more above or below.

const notes = () => document.getElementById("notes");

function mark() {
  const { scrollTop, scrollHeight, clientHeight, parentElement } = notes();
  parentElement.querySelector(".more.above").hidden = scrollTop < 4;
  parentElement.querySelector(".more.below").hidden = scrollHeight - clientHeight - scrollTop < 4;
}

// The verdict, or else a call to undo, or else the newest hint, starts at the top.
function showNewest(did) {
  const hint = notes().querySelector(".undo") ?? [...notes().querySelectorAll(".hint")].at(-1);
  const isHint = hint && (did === "hint" || !document.getElementById("verdict"));
  notes().scrollTop = isHint ? hint.offsetTop : 0;
  mark();
}

if (notes()) {
  showNewest();
  document.addEventListener("drawn", (event) => showNewest(event.detail.did));
  notes().addEventListener("scroll", mark);
  new ResizeObserver(mark).observe(notes());
  document.addEventListener("click", ({ target }) => {
    if (target.matches(".more")) notes().scrollBy(0, notes().clientHeight * (target.matches(".above") ? -0.7 : 0.7));
  });
}
