// Making and undoing tags. A tag shows at once and goes to the server through the outbox.

import { newId } from "../api.js";
import { phrase } from "../dom.js";
import * as outbox from "../outbox.js";
import { describe, notify, on, projectPath, tokens } from "./store.js";

export const NO_TAG = { senses: [], outcome: null, note: "", tokens: [] };

const isTag = (entry) => "token" in entry;
const isEmpty = (tag) => !tag.senses.length && !tag.outcome;

/** Each step is the list of tags that would take one action back. */
const undoSteps = [];
/** Tags that an earlier page left unsaved. A passage may have been read before they arrived. */
let inherited = outbox.waiting().filter(isTag);
let unsaved = new Set();

export const isUnsaved = (token) => unsaved.has(token.id);

/** My tag on a token, as a value that could be saved there again. */
export function tagOn(token, mine = token.mine) {
  if (!mine) return NO_TAG;
  const { senses, outcome, note = "" } = mine;
  return { senses, outcome, note, tokens: mine.tokens.filter((id) => id !== token.id) };
}

/** The tag that the page shows on a token: mine, or else the final one. */
export const shownTag = (token) => tagOn(token, token.mine ?? token.final);

/** Save a list of {token, tag, shown, bulk} as one step of undo, and say whether that could be done. */
export function saveTags(changes) {
  const reversal = send(changes);
  if (reversal?.length) undoSteps.push(reversal);
  return Boolean(reversal);
}

/** Take the last step back, and return the tokens that it had tagged. */
export function undo() {
  const step = undoSteps.at(-1);
  if (!step || !send(step)) return [];
  return undoSteps.pop().map(({ token }) => token);
}

function send(changes) {
  const drafts = new Map();
  const mineOn = (token) => (drafts.has(token.id) ? drafts.get(token.id) : token.mine);
  const [entries, reversal] = [[], []];
  const write = ({ token, tag, ...how }) => {
    const mine = mineOn(token);
    if (!mine && isEmpty(tag)) return;
    const entry = entryFor(token, { ...tag, ...how }, mine);
    entries.push(entry);
    reversal.unshift({ token, tag: tagOn(token, mine), bulk: how.bulk });
    for (const [id, value] of effectOf(entry, mine)) drafts.set(id, value);
  };
  for (const change of changes) {
    // Each save replaces one annotation, so those on an expression's other parts are withdrawn first.
    for (const part of change.tag.tokens.map((id) => tokens.get(id))) {
      if (mineOn(part)?.id !== mineOn(change.token)?.id) write({ token: part, tag: NO_TAG });
    }
    write(change);
  }
  return outbox.add(...entries) ? reversal : null;
}

function entryFor(token, tag, mine) {
  return {
    method: "PUT",
    path: `tokens/${token.id}/annotation/`,
    batch: `${projectPath}annotations/`,
    body: { ...tag, token: token.id, id: newId(), replaces: mine?.id ?? null, author: outbox.author },
    label: `“${token.form}” → ${isEmpty(tag) ? phrase("cleared") : describe(tag)}`,
    token: token.id,
  };
}

/** What my annotation becomes on each token that a save touches. */
function effectOf({ token, body }, replaced) {
  const parts = [token, ...body.tokens];
  const mine = isEmpty(body) ? null : { ...body, tokens: parts };
  return new Map([...(replaced?.tokens ?? []).map((id) => [id, null]), ...parts.map((id) => [id, mine])]);
}

function show(effect) {
  for (const [id, mine] of effect) {
    const token = tokens.get(id);
    if (!token) continue;
    // A final tag that came from the answer now withdrawn goes with it.
    if (!mine && token.mine && token.final && describe(token.final) === describe(token.mine)) token.final = null;
    notify("token", Object.assign(token, { mine }));
  }
}

const apply = (entry) => show(effectOf(entry, tokens.get(entry.token)?.mine));

function markUnsaved() {
  const before = unsaved;
  unsaved = new Set(outbox.waiting().filter(isTag).flatMap((entry) => [entry.token, ...entry.body.tokens]));
  for (const id of [...before, ...unsaved]) {
    if (before.has(id) !== unsaved.has(id) && tokens.has(id)) notify("token", tokens.get(id));
  }
}

markUnsaved();
on("load", (fresh) => inherited.filter((entry) => fresh.has(entry.token)).forEach(apply));
outbox.events.addEventListener("change", markUnsaved);
outbox.events.addEventListener("added", ({ detail: { entry } }) => isTag(entry) && apply(entry));
outbox.events.addEventListener("refused", ({ detail: { entry } }) => {
  if (!isTag(entry)) return;
  inherited = inherited.filter((other) => other.key !== entry.key);
  const current = entry.error.current ?? null;
  show([entry.token, ...entry.body.tokens].map((id) => [id, null]));
  if (current) show(current.tokens.map((id) => [id, current]));
});
