// The answers that the server has yet to confirm. Every request carries them, oldest first, so none
// is lost when a request is called off. An id tells which of them a reply has confirmed.
// A round's are kept in the browser's storage, which outlasts the tab. Practice needs only memory.

const MOST_AT_ONCE = 20;
const MOST_BYTES = 30000;
const WEEK = 7 * 86400 * 1000; // after which no round is still open
const PREFIX = "unsent ";

const seat = () => document.getElementById("live")?.dataset.seat; // each leg of a run has its own
let inMemory = [];

export const isForARound = Boolean(seat());
export const unsent = () => (seat() ? JSON.parse(localStorage.getItem(PREFIX + seat()) ?? "[]") : inMemory);

function keep(answers) {
  if (!seat()) inMemory = answers;
  else if (answers.length) localStorage.setItem(PREFIX + seat(), JSON.stringify(answers));
  else localStorage.removeItem(PREFIX + seat());
}

export function add(taps, answer) {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  keep([...unsent(), { taps, answer, id, at: Date.now() }]);
}

// As many as one request may hold.
export function asBody() {
  const body = new URLSearchParams();
  for (const { taps, answer, id } of unsent().slice(0, MOST_AT_ONCE)) {
    const fields = new URLSearchParams({ taps, answer, id });
    if (body.has("id") && `${body}${fields}`.length > MOST_BYTES) break;
    for (const [name, value] of fields) body.append(name, value);
  }
  return body;
}

export const remove = (body) => keep(unsent().filter(({ id }) => !body.getAll("id").includes(id)));

// When practice moves on to another puzzle.
export const forget = () => (inMemory = []);

if (seat()) {
  for (const [key, answers] of Object.entries(localStorage)) {
    if (key.startsWith(PREFIX) && JSON.parse(answers).at(-1).at < Date.now() - WEEK) localStorage.removeItem(key);
  }
  // A beacon is sent even if the tab is closing.
  const lastTry = () => unsent().length && navigator.sendBeacon(location.href, asBody());
  document.addEventListener("visibilitychange", () => document.hidden && lastTry());
  addEventListener("pagehide", lastTry);
}
