// Searching the whole inventory, and adding a sense that it lacks.

import { newId, read } from "../api.js";
import { byId, element, fill, phrase } from "../dom.js";
import { chordOf, isComposing } from "../keys.js";
import * as outbox from "../outbox.js";
import { openForm } from "./dialogs.js";
import { addedSenses, senseSummary } from "./panel.js";
import { projectPath, senses } from "./store.js";

const TYPING_PAUSE_MS = 80;
const [dialog, input, results] = ["search-dialog", "search-input", "search-results"].map(byId);

/** The sense ids on screen. Null while they do not answer what is typed, so that Enter cannot take a stale one. */
let found = null;
let active = 0;
let asked = 0;
let choose;

/** `onChoice(id, alongside)` gets the chosen sense, and whether it joins the senses already chosen. */
export function openSearch(onChoice) {
  choose = onChoice;
  input.value = "";
  fill(results);
  dialog.showModal();
  search(0);
}

async function search(delay) {
  const turn = ++asked;
  found = null;
  results.setAttribute("aria-busy", true);
  await new Promise((resolve) => setTimeout(resolve, delay));
  const answer = turn === asked && (await read(`${projectPath}senses/`, { q: input.value }));
  if (turn !== asked) return;
  for (const sense of answer?.results ?? []) senses.set(sense.id, sense);
  found = (answer?.results ?? []).map((sense) => sense.id);
  fill(results, found.map(resultRow)).removeAttribute("aria-busy");
  byId("search-message").textContent = found.length ? "" : phrase(answer ? "nothing-found" : "unreachable");
  activate(0);
}

function resultRow(id, index) {
  const attributes = { id: `result-${index}`, role: "option", "data-sense": id, onclick: (e) => take(id, e.shiftKey) };
  return element("li", attributes, senseSummary(id), element("code", { dir: "auto" }, id));
}

function activate(index) {
  results.children[active]?.removeAttribute("aria-selected");
  active = Math.max(0, Math.min(index, results.children.length - 1));
  const row = results.children[active];
  row?.setAttribute("aria-selected", true);
  row?.scrollIntoView({ block: "nearest" });
  input.setAttribute("aria-activedescendant", row?.id ?? "");
}

function take(id, alongside) {
  dialog.close();
  choose(id, alongside);
}

const KEYS = {
  ArrowDown: () => activate(active + 1),
  ArrowUp: () => activate(active - 1),
  Enter: () => found?.length && take(found[active], false),
  "Shift+Enter": () => found?.length && take(found[active], true),
};

input.addEventListener("input", () => search(TYPING_PAUSE_MS));
input.addEventListener("keydown", (event) => {
  const action = KEYS[chordOf(event)];
  if (!action || isComposing(event)) return;
  event.preventDefault();
  action();
});

/** Ask for a new sense's gloss. The page makes its id, so that it can be used at once, even offline. */
export function openProposal(word, onChoice) {
  dialog.close();
  openForm("proposal-dialog", word, ({ lemma, upos, gloss }) => {
    const stem = [...lemma.trim().replace(/[^\p{L}\p{M}\p{N}]+/gu, "_")].slice(0, 30).join("");
    const id = `${stem}.${newId().slice(0, 8)}`;
    const body = { id, lemma, upos, gloss, author: outbox.author };
    if (!outbox.add({ method: "POST", path: `${projectPath}senses/`, body, label: `“${gloss}”` })) return false;
    senses.set(id, { gloss, upos, lemmas: [lemma], status: "proposed" });
    addedSenses.set(lemma, [...(addedSenses.get(lemma) ?? []), id]);
    onChoice(id);
  });
}
