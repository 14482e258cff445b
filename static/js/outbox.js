// Saves wait here, in the browser's storage, until the server has acknowledged them.
//
// An entry is {method, path, body, label}, and anything else that its page wants back. Entries are sent in order,
// by whichever tab of their author is open, so the server must treat a repeat as harmless. Neighbours that name
// the same `batch` path go there in one request. One that the server refuses gains an `error` and waits for its
// author's decision. Each entry has a storage key of its own, so that tabs never overwrite each other's.

import { newId, request } from "./api.js";

const BATCH_SIZE = 100;
const RETRY_MS = [500, 1000, 2000, 5000];

export const author = Number(document.body.dataset.user);
const prefix = `outbox:${author}:`;

/** Fires "change" and "full"; and, for what this tab does, "added", "saved" and "refused" with {entry, data}. */
export const events = new EventTarget();
const announce = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

/** Why the last attempt failed: "offline", "failing", "logged-out", or "" if it did not. */
export let obstacle = "";
let entries = stored();
let sending = false;
let failures = 0;
let retryTimer;

export const waiting = () => entries.filter((entry) => !entry.error);
export const refused = () => entries.filter((entry) => entry.error);

function stored() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  return keys.sort().map((key) => JSON.parse(localStorage.getItem(key))).filter(Boolean);
}

/** Store all of these or none, and say which. */
export function add(...additions) {
  // Counting on from the last entry keeps the order even if the clock is set back.
  const first = Math.max(Date.now(), (entries.at(-1)?.order ?? 0) + 1);
  const keyed = additions.map((entry, index) => {
    const order = first + index;
    return { ...entry, order, key: `${prefix}${String(order).padStart(15, "0")}:${newId()}` };
  });
  try {
    for (const entry of keyed) localStorage.setItem(entry.key, JSON.stringify(entry));
  } catch {
    for (const entry of keyed) localStorage.removeItem(entry.key);
    announce("full");
    return false;
  }
  entries.push(...keyed);
  for (const entry of keyed) announce("added", { entry });
  announce("change");
  if (!obstacle) setTimeout(send);
  return true;
}

export function discard(entry) {
  forget(entry);
  announce("change");
}

/** Send a refused entry again. If it was stale, it now goes over whatever the server holds. */
export function retry(entry) {
  const { error, ...again } = entry;
  const body = "current" in error ? { ...again.body, id: newId(), replaces: undefined } : again.body;
  if (add({ ...again, body })) discard(entry);
}

function forget(entry) {
  localStorage.removeItem(entry.key);
  entries = entries.filter((other) => other.key !== entry.key);
}

export async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(retryTimer);
  try {
    do obstacle = await sendGroup(nextGroup());
    while (!obstacle && waiting().length);
  } finally {
    sending = false;
  }
  failures = obstacle ? failures + 1 : 0;
  if (obstacle) retryTimer = setTimeout(send, RETRY_MS[failures - 1] ?? RETRY_MS.at(-1));
  announce("change");
}

async function sendGroup(group) {
  if (!group.length) return "";
  const [{ method, path, body, batch }] = group;
  const together = group.length > 1;
  const answer = await (together ? request("POST", batch, group.map((e) => e.body)) : request(method, path, body));
  // One entry that cannot be read must not take its neighbours down with it.
  if (together && [400, 413].includes(answer.status)) return sendGroup(group.slice(0, 1));
  const answers = together && answer.status === 200 && answer.data ? answer.data : group.map(() => answer);
  for (const [index, entry] of group.entries()) {
    const found = obstacleIn(answers[index]);
    if (found) return found;
    settle(entry, answers[index]);
  }
  obstacle = "";
  announce("change");
  return "";
}

function nextGroup() {
  const queue = waiting().slice(0, BATCH_SIZE);
  const end = queue.findIndex((entry, index) => index > 0 && !(entry.batch && entry.batch === queue[0].batch));
  return end < 0 ? queue : queue.slice(0, end);
}

/** Logging in cures a 403 only if the login or its CSRF token is someone else's. An answer without data is a proxy's. */
function obstacleIn({ status, data }) {
  if (status === 401 || ["wrong_author", "csrf"].includes(data?.error?.code)) return "logged-out";
  if (status >= 500 || status === 429) return "failing";
  return data ? "" : "offline";
}

function settle(entry, { status, data }) {
  if (status < 300) {
    forget(entry);
    announce("saved", { entry, data });
  } else if (localStorage.getItem(entry.key)) {
    const marked = { ...entry, error: data.error ?? { message: String(status) } };
    entries = entries.map((other) => (other.key === entry.key ? marked : other));
    localStorage.setItem(entry.key, JSON.stringify(marked));
    announce("refused", { entry: marked, data });
  } else {
    forget(entry);
  }
}

addEventListener("online", send);
addEventListener("storage", (event) => {
  if (event.key && !event.key.startsWith(prefix)) return;
  entries = stored();
  announce("change");
  // The tab that made an entry sends it at once. This one steps in if that tab closes first.
  clearTimeout(retryTimer);
  retryTimer = setTimeout(send, RETRY_MS.at(-1));
});
