// Keeps the part of the page called #live in step with its address.
// A player's moves go into the address at once. The server catches up when it can.

import { flourish } from "./flourish.js";

const PATIENCE = 1200; // ms before a wait is shown
const GIVE_UP = 10000;
const LONGEST_PAUSE = 8000;
const UNSENT = `unsent ${location.pathname}`; // what a round's server has yet to hear of

export const address = new URL(location);
export const hand = { isBusy: false }; // while a stick is held, the board must stay as it is

let confirmed = address.href;
let asking = new AbortController();

export function play(changes, did) {
  for (const [name, value] of Object.entries({ answer: "", ...changes })) {
    if (value === "") address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  history.replaceState(null, "", address);
  const isMoved = Boolean(address.searchParams.get(live().dataset.field));
  for (const id of ["undo", "reset"]) document.getElementById(id).ariaDisabled = String(!isMoved);
  const isPost = live().hasAttribute("data-post");
  if (isPost) sessionStorage.setItem(UNSENT, did);
  follow(address.href, did, isPost);
}

export async function follow(url, did, isPost = false) {
  asking.abort();
  const { signal } = (asking = new AbortController());
  const slow = setTimeout(() => signal.aborted || tell("waiting"), PATIENCE);
  for (let pause = 1000; !signal.aborted; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    const reply = await ask(url, isPost && did, signal);
    while (hand.isBusy && !signal.aborted) await sleep(50);
    if (signal.aborted) break;
    clearTimeout(slow);
    if (reply) return show(reply, did);
    tell("offline");
    await sleep(pause);
  }
}

async function ask(url, posted, signal) {
  const how = posted ? { method: "POST", body: new URLSearchParams({ did: posted }) } : {};
  try {
    const response = await fetch(url, { ...how, signal: AbortSignal.any([signal, AbortSignal.timeout(GIVE_UP)]) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return response.status > 500 ? null : { response, page };
  } catch {
    return null;
  }
}

function show({ response, page }, did) {
  sessionStorage.removeItem(UNSENT);
  document.querySelector(".stage")?.removeAttribute("inert");
  const fresh = page.getElementById("live");
  if (!fresh) return refuse(page.querySelector("[role=alert]")?.textContent ?? response.statusText);
  tell("");
  // A new puzzle comes by a redirect, and is the one step that Back should undo.
  const isNew = response.redirected || did === "back";
  address.href = response.url;
  const { field, taps } = fresh.dataset;
  if (taps) address.searchParams.set(field, taps);
  history[response.redirected ? "pushState" : "replaceState"](null, "", (confirmed = address.href));
  const focused = document.activeElement;
  morph(live(), fresh);
  if (isNew && document.getElementById("answer")) document.getElementById("answer").value = "";
  document.title = page.title;
  const said = [...live().querySelectorAll("[data-announce]")].map((part) => part.textContent);
  document.getElementById("announcer").textContent = said.join(" ");
  live().dispatchEvent(new CustomEvent("drawn", { bubbles: true, detail: { isNew } }));
  flourish(live());
  bringIntoView(did, focused);
}

function bringIntoView(did, focused) {
  const notes = document.getElementById("notes");
  notes?.scrollTo(0, did === "hint" ? notes.scrollHeight : 0);
  if (did === "previous" || did === "following") live().scrollIntoView();
  else if (!notes) live().querySelector("[data-from]")?.closest(".board").scrollIntoView({ block: "nearest" });
  const isLost = focused !== document.body && (!focused.isConnected || focused.disabled);
  const wanted = isLost ? ".solved #next, .keys :enabled, [data-table] [tabindex='0'], #live a.button" : ".solved #next";
  (live().querySelector("#next:is(.solved *)") ?? document.querySelector(wanted))?.focus({ preventScroll: true });
}

// The move was not a legal one, or the link has ended: go back to what the server last drew.
function refuse(reason) {
  const wasAhead = address.href !== confirmed;
  address.href = confirmed;
  history.replaceState(null, "", address);
  tell("refused", reason);
  if (wasAhead) live().dispatchEvent(new CustomEvent("refused", { bubbles: true }));
}

function tell(state, text) {
  const sign = document.getElementById("connection");
  sign.textContent = text ?? sign.dataset[state] ?? "";
}

// In place, so that focus, typing and a tap in progress all survive.
function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  if (old.nodeType === Node.TEXT_NODE) return void (old.data = fresh.data);
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (old.nodeName === "TEXTAREA") return;
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  freshes.forEach((child, at) => (olds[at] ? morph(olds[at], child) : old.append(child)));
  for (const extra of olds.slice(freshes.length)) extra.remove();
}

const live = () => document.getElementById("live");
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

// A form's own #live also lands here, with nothing new to show.
addEventListener("popstate", () => live() && location.search !== address.search && follow(location.href, "back"));

if (live()) flourish(live());
if (live() && sessionStorage.getItem(UNSENT)) follow(address.href, sessionStorage.getItem(UNSENT), true);
