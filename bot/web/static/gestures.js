// Picking sticks up and putting them down, by pointer or by keyboard.

import { anglesAt, home, isAtHome, stickAt, tappedTarget, targetAt } from "./aim.js";
import { board, drawHand, focus, game, hand, hold, keyboardStops, move } from "./table.js";

const DRAG = 7; // pixels that a finger may slip in a tap
const DOUBLE_TAP = { ms: 350, pixels: 24 };

const chooser = document.getElementById("angles");

let press = null; // the finger that is down
let liftedAt = null; // the tap that lifted the stick in hand
let movedAt = null; // the last tap that made a move

const pixelsApart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
const toScreen = () => board().querySelector("svg").getScreenCTM();
const pointOf = ({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(toScreen().inverse());

function on(type, handle) {
  document.addEventListener(type, (event) => event.target.closest?.("[data-table]") && handle(event), { passive: false });
}

function letGo() {
  press = null;
  chooser.hidden = true;
  hold(null);
}

function put(target) {
  chooser.hidden = true;
  if (target.to === target.from) hold(null);
  else move(target.from, target.to);
}

function land(target) {
  const angles = target ? anglesAt(target) : [];
  if (angles.length > 1) ask(angles);
  else if (angles.length) put(angles[0]);
  else hold(null);
}

// As when a pawn is promoted: a button for each way that the stick could lie there.
function ask(angles) {
  const buttons = angles.map((target) => {
    const button = document.createElement("button");
    button.setAttribute("aria-label", board().querySelector(`.slot[data-spot="${target.to}"]`).getAttribute("aria-label"));
    button.style.setProperty("--angle", `${target.angle}deg`);
    button.onclick = (event) => {
      movedAt = event;
      put(target);
    };
    return button;
  });
  Object.assign(hand, { near: angles[0], at: hand.held && angles[0] });
  drawHand();
  chooser.replaceChildren(...buttons);
  chooser.hidden = false;
  const { x, y } = new DOMPoint(angles[0].x, angles[0].y).matrixTransform(toScreen());
  const { offsetWidth: width, offsetHeight: height } = chooser;
  chooser.style.left = `${scrollX + Math.max(0, Math.min(x - width / 2, document.documentElement.clientWidth - width))}px`;
  chooser.style.top = `${scrollY + Math.max(0, y - height - 30)}px`;
}

// A finger that lands on nothing may scroll the page.
on("touchstart", (event) => press && event.preventDefault());

// Safari would select the text that a stick is dragged over.
document.addEventListener("selectstart", (event) => press && event.preventDefault());

on("pointerdown", (event) => {
  if (event.button || !event.isPrimary) return;
  const isDouble = movedAt && event.timeStamp - movedAt.timeStamp < DOUBLE_TAP.ms && pixelsApart(event, movedAt) < DOUBLE_TAP.pixels;
  if (isDouble) return void (press = { start: event, isIgnored: true });
  [chooser.hidden, movedAt] = [true, null];
  const point = pointOf(event);
  const isAgain = hand.held && liftedAt && pixelsApart(event, liftedAt) < DRAG;
  const target = (game.isLaying && tappedTarget(point)) || (isAgain && home());
  const stick = !target && stickAt(point);
  if (!target) hold(game.task.action === "remove" ? null : stick);
  if (!target && !stick) return void (press = null);
  press = { start: event, target, stick, isAgain, isDragged: false };
  liftedAt = stick ? event : liftedAt;
  board().setPointerCapture(event.pointerId);
  Object.assign(hand, { near: target || null, at: null });
  drawHand();
});

on("pointermove", (event) => {
  if (!event.isPrimary || press?.isIgnored || !game.isLaying || !chooser.hidden) return;
  if (press) press.isDragged ||= pixelsApart(event, press.start) > DRAG;
  if (press ? !press.isDragged : event.pointerType !== "mouse") return;
  Object.assign(hand, { near: targetAt(pointOf(event)), at: press && pointOf(event) });
  drawHand();
});

on("pointerup", (event) => {
  if (!event.isPrimary || !press) return;
  const { target, stick, isAgain, isDragged, isIgnored } = press;
  press = null;
  if (isIgnored) return;
  if (isDragged) return land(targetAt(pointOf(event)));
  if (stick && game.task.action !== "remove") return;
  movedAt = event;
  // A second tap on one point lets go, unless a likely slot is just there too.
  if (isAgain && !isAtHome(target)) return target.doubt ? hold(null) : ask([home(), target]);
  if (target) land(target);
  else if (stickAt(pointOf(event)) === stick) move(stick, null);
});

on("pointercancel", letGo);

function choose(part) {
  const spot = part?.dataset.spot;
  const target = game.isLaying && game.targets.find(({ to }) => to === spot);
  if (part?.matches(".slot")) return target && put(target);
  if (!game.movable.includes(spot) || spot === hand.held) return hold(null);
  if (game.task.action === "remove") move(game.plan.lifted(spot), null);
  else hold(game.plan.lifted(spot));
}

// A screen reader clicks the part itself, with no pointer events before.
on("click", (event) => event.detail || choose(event.target.closest("[data-spot]")));

on("keydown", (event) => {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  const stops = keyboardStops();
  if (step && stops.length) {
    hand.cursor = stops.at((stops.indexOf(event.target) + step) % stops.length).dataset.spot;
    hand.near = (game.isLaying && game.targets.find(({ to }) => to === hand.cursor)) || null;
    drawHand();
  } else if (event.key === "Enter" || event.key === " ") {
    if (!event.repeat) choose(event.target);
  } else if (event.key === "Escape") {
    letGo();
  } else {
    return;
  }
  event.preventDefault();
  focus();
  board().scrollIntoView({ block: "nearest" });
});

// Turning to anything else puts the stick down.
for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (game && (hand.held || hand.near) && !target.closest("[data-table], #angles")) letGo();
  });
}
document.addEventListener("keydown", (event) => event.key === "Escape" && !chooser.hidden && letGo());
document.addEventListener("drawn", ({ detail }) => {
  if (detail.isNew || !document.querySelector("[data-table]")) [chooser.hidden, press] = [true, null];
});
