// Deciding disagreements, or likely mistakes, by keyboard. Decisions go through the outbox, like tags.

import { newId, read } from "../api.js";
import { byId, element, fill, phrase } from "../dom.js";
import { bindKeys } from "../keys.js";
import * as outbox from "../outbox.js";
import { KEYED_OPTIONS, describe, drawPanel, drawRow, identity, optionsOf, senses, sentence } from "./cases.js";

const PAGE_SIZE = 50;
const LOAD_AHEAD = 15;
const RETRY_MS = 3000;
const NO_TAG = { senses: [] };

const { id: project, queue } = byId("workbench").dataset;
const filter = Object.fromEntries([...new URLSearchParams(location.search)].filter(([, value]) => value));

const cases = [];
/** Each step is the cases that one key press changed, with what they held before. */
const steps = [];
/** The last decision that this page knows of for each token, saved or not. It outranks what a page of the queue says. */
const decisions = new Map();
let current = null;
let undecidedAhead = 0;
let more = true;
let loading = false;

const undecided = (item) => !item.adjudication;
const say = (text) => (byId("last-action").textContent = text);

async function load() {
  if (loading || !more) return;
  loading = true;
  const page = await read(`projects/${project}/${queue}/`, { ...filter, after: cases.at(-1)?.id ?? 0, limit: PAGE_SIZE });
  loading = false;
  if (!page) {
    say(phrase("unreachable"));
    return void setTimeout(load, RETRY_MS);
  }
  for (const [id, sense] of Object.entries(page.senses)) senses.set(id, sense);
  undecidedAhead = Math.max(0, (cases.length ? undecidedAhead : page.total) - page.results.length);
  more = Boolean(page.next);
  page.results.forEach(addCase);
  if (current) showCounts();
  else show(page.results.find(undecided) ?? ("token" in filter ? cases[0] : null));
}

function addCase(item) {
  if (decisions.has(item.token)) item.adjudication = decisions.get(item.token);
  item.row = element("li", { "data-token": item.token, onclick: () => show(item) });
  cases.push(item);
  drawRow(item);
  byId("cases").append(item.row);
}

function show(item) {
  current?.row.removeAttribute("aria-current");
  current = item ?? null;
  byId("word-view").hidden = !current;
  byId("pause").hidden = Boolean(current);
  if (current) {
    current.row.setAttribute("aria-current", "true");
    current.row.scrollIntoView({ block: "center" });
    drawPanel(current, (tag) => decide([current], tag));
    byId("word-view").scrollTop = 0;
  } else if (!more) {
    byId("pause").textContent = phrase("finished");
  }
  byId("text").focus({ preventScroll: true });
  showCounts();
  if (!current || cases.indexOf(current) >= cases.length - LOAD_AHEAD) load();
}

function showCounts() {
  byId("left").textContent = phrase("left", { count: cases.filter(undecided).length + (more ? undecidedAhead : 0) });
  const count = current ? alike(current).length : 0;
  fill(byId("alike"), phrase("alike", { count })).hidden = count < 2;
}

/** The undecided cases with the same lemma and the same answers, whoever gave which. */
function alike(item) {
  const dispute = (other) => optionsOf(other).sides.map(identity).sort().join();
  const wanted = dispute(item);
  return cases.filter((other) => other === item || (undecided(other) && other.lemma === item.lemma && dispute(other) === wanted));
}

function decide(items, tag) {
  if (!current) return;
  const chosen = tag.tokens?.length > 1 ? [current] : items;
  const step = chosen.map((item) => [item, item.adjudication ?? NO_TAG]);
  if (!save(chosen.map((item) => [item, tag]))) return;
  steps.push(step);
  const subject = chosen.length > 1 ? phrase("several", { count: chosen.length }) : current.form;
  say(`${subject}: ${describe(tag) || phrase("withdrawn")}`);
  const later = cases.slice(cases.indexOf(current) + 1);
  show(tag === NO_TAG ? current : (later.find(undecided) ?? (more ? null : cases.find(undecided))));
}

function save(changes) {
  const entries = changes.map(([item, { senses, outcome, tokens }]) => ({
    method: "PUT",
    path: `tokens/${item.token}/adjudication/`,
    label: item.form,
    decides: item.token,
    body: {
      id: newId(),
      replaces: item.adjudication?.id ?? null,
      author: outbox.author,
      senses,
      outcome: outcome ?? null,
      tokens: tokens?.length > 1 ? tokens : [item.token],
      bulk: changes.length > 1,
    },
  }));
  return outbox.add(...entries);
}

/** An expression stands on all of its parts, and goes from all when one gets another tag. */
function apply(token, decision) {
  const tokens = decision?.tokens ?? [token];
  const replaced = cases.filter((item) => tokens.includes(item.token)).flatMap((item) => item.adjudication?.tokens ?? []);
  const stands = decision && (decision.outcome || decision.senses.length) ? decision : null;
  for (const part of replaced) decisions.set(part, null);
  for (const part of tokens) decisions.set(part, stands);
  for (const item of cases.filter((other) => tokens.includes(other.token) || replaced.includes(other.token))) {
    item.adjudication = decisions.get(item.token);
    drawRow(item);
  }
}

function undo() {
  const step = steps.at(-1);
  if (!step || !save(step)) return;
  steps.pop();
  say(`${step[0][0].form}: ${phrase("undone")}`);
  show(step[0][0]);
}

function move(by) {
  const place = current ? cases.indexOf(current) : cases.length;
  if (cases[place + by]) show(cases[place + by]);
}

function choose(index, forAll) {
  const option = current && optionsOf(current).keyed[index];
  if (option) decide(forAll ? alike(current) : [current], option);
}

async function search(event) {
  event.preventDefault();
  const item = current;
  const found = await read(`projects/${project}/senses/`, { q: byId("find-sense").value });
  if (!found?.results.length) return say(phrase(found ? "nothing-found" : "unreachable"));
  for (const sense of found.results) senses.set(sense.id, sense);
  item.others = [...new Set([...found.results.slice(0, KEYED_OPTIONS).map(({ id }) => id), ...item.others])];
  byId("find-sense").value = "";
  show(item);
}

async function showContext() {
  const item = current;
  const context = item && (await read(`tokens/${item.token}/context/`));
  if (context && item === current) fill(byId("context"), context.sentences.map(({ runs }) => sentence(runs))).scrollIntoView();
}

function toggleLemma() {
  if (queue === "disputes") location.search = new URLSearchParams(filter.word || !current ? {} : { word: current.lemma });
}

const outcome = (name) => () => decide([current], { senses: [], outcome: name });
const withdraw = () => current?.adjudication && decide([current], NO_TAG);
const digits = Array.from({ length: KEYED_OPTIONS }, (_, index) => [`Digit${(index + 1) % KEYED_OPTIONS}`, index]);

bindKeys({
  ...Object.fromEntries(digits.map(([key, index]) => [key, () => choose(index, false)])),
  ...Object.fromEntries(digits.map(([key, index]) => [`Shift+${key}`, () => choose(index, true)])),
  ArrowDown: () => move(1),
  ArrowUp: () => move(-1),
  KeyX: outcome("no-sense"),
  KeyN: outcome("name"),
  KeyF: outcome("no-tag"),
  KeyT: outcome("text-error"),
  KeyS: () => byId("find-sense").focus(),
  KeyC: showContext,
  KeyW: toggleLemma,
  KeyZ: undo,
  "Ctrl+KeyZ": undo,
  Delete: withdraw,
  Backspace: withdraw,
});
byId("find").addEventListener("submit", search);
byId("find").addEventListener("keydown", (event) => event.key === "Escape" && byId("text").focus());

const note = ({ decides, body }) => decides && apply(decides, body);
outbox.waiting().forEach(note);
outbox.events.addEventListener("added", ({ detail }) => note(detail.entry));
outbox.events.addEventListener("refused", ({ detail: { entry } }) => {
  if (!entry.decides) return;
  apply(entry.decides, entry.error.current ?? null);
  show(current ?? cases.find(undecided));
});
load();
