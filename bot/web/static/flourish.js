// Finishing touches to what the server drew.

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const PAUSE = 300;
const DURATION = 800;
const EQUATION = /[\dIVXL(−][\dIVXL()+−×÷/ ]* = [\dIVXL+−×÷/ ]*[\dIVXL]/g;
const SHORT = 20; // characters

export function flourish(part) {
  keepResultsWhole(part);
  for (const animation of part.getAnimations({ subtree: true })) if (!animation.animationName) animation.cancel();
  if (!calm.matches) slide([...part.querySelectorAll("[data-from]")], part);
}

// A short equation stays on one line, and a long one's result on the line of its =.
function keepResultsWhole(part) {
  const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    if (texts.currentNode.parentNode.nodeName !== "TEXTAREA") {
      texts.currentNode.data = texts.currentNode.data.replace(EQUATION, unbroken);
    }
  }
}

const unbroken = (text) => (text.length > SHORT ? text.replace(" = ", "\u00a0=\u00a0") : text.replaceAll(" ", "\u00a0"));

// Each moved stick of a solution travels from where it was to where it is drawn.
function slide(sticks, part) {
  sticks.forEach((stick, order) => {
    const [x, y, angle] = stick.dataset.from.split(" ").map(Number);
    const from = new DOMMatrix().translate(x, y).rotate(angle);
    const to = DOMMatrix.fromMatrix(stick.transform.baseVal.consolidate().matrix);
    stick.animate([{ transform: `${from}` }, { transform: `${to}` }], after(order, DURATION));
  });
  for (const arrow of part.querySelectorAll(".arrow")) arrow.animate({ opacity: [0, 1] }, after(sticks.length, PAUSE));
  part.querySelector(".turned svg")?.animate({ rotate: ["0deg", "180deg"] }, after(sticks.length, DURATION));
}

const after = (moves, duration) => ({ duration, delay: PAUSE + moves * DURATION, easing: "ease-in-out", fill: "backwards" });
