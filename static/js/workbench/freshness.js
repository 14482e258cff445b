// Keeps the lists that are about to be shown up to date with what the model has just learnt.

import { read } from "../api.js";
import * as outbox from "../outbox.js";
import { absorb, projectPath } from "./store.js";

// Other people's tags and finished retrains announce themselves to no one.
const MAX_AGE_MS = 20_000;
const PAUSE_MS = 100;

const readAt = new WeakMap();
let lastSave = 0;
let upcoming = () => [];
let refreshing = false;

/** Read sentences into the store. Resolves to the answer with the store's sentences in it, or to null. */
export async function load(route, query) {
  const started = performance.now();
  const passage = await read(projectPath + route, query);
  if (!passage) return null;
  const sentences = absorb(passage);
  for (const sentence of sentences) readAt.set(sentence, started);
  return { ...passage, sentences };
}

export const reload = (sentences) => load("passage/", { sentences: sentences.map((sentence) => sentence.id) });

/** From now on, refresh the sentences that `chosen()` names whenever they may be out of date. */
export function keepFresh(chosen) {
  upcoming = chosen;
  setInterval(() => document.hidden || refresh(), MAX_AGE_MS / 4);
  outbox.events.addEventListener("saved", () => {
    lastSave = performance.now();
    setTimeout(refresh);
  });
}

export async function refresh() {
  const oldest = Math.max(lastSave, performance.now() - MAX_AGE_MS);
  const stale = [...new Set(upcoming())].filter((sentence) => readAt.get(sentence) < oldest);
  if (refreshing || !stale.length) return;
  refreshing = true;
  const answered = await reload(stale);
  setTimeout(() => {
    refreshing = false;
    if (answered?.sentences.length === stale.length) refresh();
  }, PAUSE_MS);
}
