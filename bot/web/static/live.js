// Keeps the part of the page called #live in step with its address.
// A player's moves go into the address at once. The server catches up when it can.

import { flourish } from "./flourish.js";
import * as outbox from "./outbox.js";

const PATIENCE = 1200; // ms before a wait is shown
const GIVE_UP = 10000;
const LONGEST_PAUSE = 8000;

export const address = new URL(location);
export const awaited = { hint: false };

let confirmed = address.href;
let asking = new AbortController();
let wake = () => {};

const live = () => document.getElementById("live");

export const taps = () => address.searchParams.get(live().dataset.field) ?? "";

// A new position. With `isAnswer` it is to be judged, whatever the player does next.
export function play(taps, { answer = "", isAnswer = Boolean(answer), ...others } = {}) {
  if (isAnswer) {
    outbox.add(taps, answer);
    awaited.hint = false; // nobody should pay for a hint that they answered without
  }
  for (const stale of document.querySelectorAll("#verdict, .advice")) stale.hidden = true;
  document.querySelector(".stage")?.classList.add("stale");
  for (const id of ["undo", "reset"]) document.getElementById(id).setAttribute("aria-disabled", !taps);
  change({ [live().dataset.field]: taps, answer, reveal: "", ...others });
}

export function askForHint(hints) {
  awaited.hint = true;
  change({ hints });
}

function change(fields) {
  for (const [name, value] of Object.entries(fields)) {
    if (value === "") address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  showAddress();
  live().dispatchEvent(new CustomEvent("moved", { bubbles: true }));
  follow(address.href, awaited.hint ? "hint" : "play");
}

// Safari refuses over 100 in half a minute, which quick fingers can reach. The next one catches up.
export function showAddress(how = "replaceState") {
  try {
    if (location.href !== address.href) history[how](null, "", address);
  } catch (error) {
    if (error.name !== "SecurityError") throw error;
  }
}

export async function follow(url, did) {
  asking.abort();
  const { signal } = (asking = new AbortController());
  const slow = setTimeout(() => signal.aborted || tell("waiting"), PATIENCE);
  const isThisGame = url === address.href;
  for (let pause = 1000; !signal.aborted; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    const body = isThisGame ? outbox.asBody() : new URLSearchParams();
    const isLast = !isThisGame || body.getAll("id").length === outbox.unsent().length;
    const reply = await ask(url, body, isLast ? did : "play", signal).finally(() => clearTimeout(slow));
    if (signal.aborted) break;
    if (reply && !reply.isPassing) {
      if (!reply.fresh) return refuse(reply.alert.textContent);
      outbox.remove(body);
      if (isLast) return show(reply, did);
      continue;
    }
    tell(reply ? "waiting" : outbox.isForARound && outbox.unsent().length ? "unsent" : "offline");
    await new Promise((resolve) => setTimeout((wake = resolve), pause));
  }
}

// Null if the server was not reached. A page that is not ours comes from something on the way.
async function ask(url, body, did, signal) {
  const hasAnswers = body.has("id");
  body.set("did", did);
  const how = hasAnswers || outbox.isForARound ? { method: "POST", body } : {};
  const attempt = new AbortController();
  for (const cause of [signal, AbortSignal.timeout(GIVE_UP)]) cause.addEventListener("abort", () => attempt.abort());
  const response = await fetch(url, { ...how, signal: attempt.signal }).catch(() => null);
  const text = (await response?.text().catch(() => "")) ?? "";
  const page = new DOMParser().parseFromString(text, "text/html");
  const [fresh, alert] = [page.getElementById("live"), page.querySelector("main [role=alert]")];
  if (!fresh && !alert) return null;
  return { response, page, fresh, alert, isPassing: response.status > 500 || (response.status === 500 && hasAnswers) };
}

function show({ response, page, fresh }, did) {
  settle("");
  // The end of a run is another kind of page.
  if (Boolean(live().dataset.seat) !== Boolean(fresh.dataset.seat)) return location.replace(new URL(fresh.dataset.address, response.url));
  // In practice a new puzzle comes by a redirect, and is the one step that Back should undo.
  const isNew = response.redirected || did === "back" || fresh.dataset.seat !== live().dataset.seat;
  if (isNew) outbox.forget();
  confirmed = address.href = new URL(fresh.dataset.address ?? "", response.url).href;
  showAddress(response.redirected ? "pushState" : "replaceState");
  const focused = document.activeElement;
  morph(live(), fresh);
  document.title = page.title;
  const said = [...live().querySelectorAll("[data-announce]")].map((part) => part.textContent);
  document.getElementById("announcer").textContent = said.join(" ");
  live().dispatchEvent(new CustomEvent("drawn", { bubbles: true, detail: { isNew, did } }));
  flourish(live());
  bringIntoView(did, focused);
}

function bringIntoView(did, focused) {
  if (did === "previous" || did === "following") live().scrollIntoView();
  else if (!live().dataset.field) live().querySelector("[data-from]")?.closest(".board").scrollIntoView({ block: "nearest" });
  const isLost = focused !== document.body && (!focused.isConnected || focused.disabled || !focused.getClientRects().length);
  const instead = isLost ? document.querySelector(focused.matches(".board") ? ".stage .board" : ".keys :enabled, [data-table] [tabindex='0'], #live a.button") : null;
  (document.querySelector(".solved #next") ?? instead)?.focus({ preventScroll: true });
}

// The address was not a legal one, or the link has ended. An answer waits for the next link.
function refuse(reason) {
  const isKept = outbox.isForARound && outbox.unsent().length;
  settle(isKept ? `${reason} ${document.getElementById("connection").dataset.kept}` : reason);
  if (isKept) return address.searchParams.delete("hints"); // in case it was the hint that was refused
  address.href = confirmed;
  showAddress();
  document.querySelector(".stage")?.classList.remove("stale");
  live().dispatchEvent(new CustomEvent("moved", { bubbles: true }));
}

function settle(message) {
  awaited.hint = false;
  document.querySelector(".stage")?.removeAttribute("inert");
  document.getElementById("connection").textContent = message;
}

export function tell(state) {
  const sign = document.getElementById("connection");
  sign.textContent = sign.dataset[state] ?? "";
}

// In place, so that focus, typing and a tap in progress all survive.
function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  if (old.nodeType === Node.TEXT_NODE) return void (old.data = fresh.data);
  if (old.matches?.(".menu[open]")) fresh.open = true;
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  freshes.forEach((child, at) => (olds[at] ? morph(olds[at], child) : old.append(child)));
  for (const extra of olds.slice(freshes.length)) extra.remove();
}

// A link to #live also lands here, with nothing new to show.
addEventListener("popstate", () => live() && location.search !== address.search && follow(location.href, "back"));
addEventListener("online", () => wake());

if (live()) flourish(live());
document.querySelector(".board[tabindex]")?.focus({ preventScroll: true });
if (live()?.dataset.address) history.replaceState(null, "", (confirmed = address.href = new URL(live().dataset.address, location).href));
if (outbox.unsent().length) {
  const { taps, answer } = outbox.unsent().at(-1);
  change({ [live().dataset.field]: taps, answer });
}
