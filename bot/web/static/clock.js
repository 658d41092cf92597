// Shows the time that the server is keeping, and asks it what became of a run whose time is up.

import { address, follow } from "./live.js";
import { unsent } from "./outbox.js";

const TICK = 200; // ms
const HURRY = 20000;
const BREAK = 120000;
let drawnAt = Date.now(); // performance.now() stops while an iPhone sleeps
let hasAsked = false;
let hiddenAt = Infinity;

function tick() {
  const clock = document.getElementById("clock");
  if (!clock) return;
  const isDown = clock.hasAttribute("data-down");
  const passed = Date.now() - drawnAt;
  const ms = Math.max(+clock.dataset.ms + (isDown ? -passed : passed), 0);
  const seconds = (isDown ? Math.ceil : Math.floor)(ms / 1000);
  clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  clock.classList.toggle("hurry", isDown && ms < HURRY);
  // To ask would call off an answer that is on its way.
  if (isDown && !ms && !hasAsked && !unsent().length) {
    hasAsked = true;
    follow(address.href, "time");
  }
}

document.addEventListener("drawn", () => {
  [drawnAt, hasAsked] = [Date.now(), false];
  tick();
});
setInterval(tick, TICK);
tick();

// Time away is taken off Today's clock. A cover or a result may have gone out of date.
document.addEventListener("visibilitychange", () => {
  const isBack = !document.hidden && Date.now() - hiddenAt > BREAK;
  hiddenAt = document.hidden ? Date.now() : Infinity;
  if (isBack && document.querySelector("#clock:not([data-down]), [data-renews]") && !unsent().length) follow(address.href, "return");
});

// A visitor's day turns at their own midnight. A cover that was drawn for another zone is drawn again.
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const drawnFor = document.querySelector("[data-zone]")?.dataset.zone;
const isNoted = () => document.cookie.split("; ").includes(`zone=${timeZone}`);
if (timeZone && !isNoted()) {
  document.cookie = `zone=${timeZone}; path=/; max-age=34560000; samesite=lax`;
  if (drawnFor && drawnFor !== timeZone && isNoted()) location.reload();
}
