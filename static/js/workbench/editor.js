// The commands that running text and the concordance share, and their keys.

import { byId, element, fill, phrase } from "../dom.js";
import { bindKeys } from "../keys.js";
import { openCorrection } from "./correction.js";
import { openForm, openFragment } from "./dialogs.js";
import * as expression from "./expression.js";
import { refresh } from "./freshness.js";
import { highlight, list, recordOf, showList, showPause, showStanding } from "./panel.js";
import { openProposal, openSearch } from "./search.js";
import { describe, inLanguage, lemmaOf, on, project } from "./store.js";
import { NO_TAG, saveTags, shownTag, tagOn, undo } from "./tags.js";
import { markCurrent, tokenAt } from "./text.js";
import { watchWorkers } from "./workers.js";

const OUTCOME_KEYS = { KeyX: "no-sense", KeyN: "name", KeyF: "no-tag", KeyT: "text-error", KeyU: "unsure" };
const MAX_SENSES = Number(project.maxSenses);

/**
 * The page's own part: show(token) brings a token into view, advance() goes on after a tag, step(by) moves through
 * the words, and selection() lists the tokens to be tagged together, if any.
 */
let view;

export function focusOn(token) {
  showList(token);
  markCurrent(token);
  expression.showExpression(token);
  view.show(token);
  setTimeout(refresh);
}

export function pause(reason) {
  showPause(reason);
  markCurrent(null);
  expression.showExpression(null);
}

/** Tag the selection, or else the current word with the rest of its expression. */
function tag(value, { stay = false } = {}) {
  const selection = view.selection();
  const [sense] = value.senses ?? [];
  const change = (token, tokens, shown) => {
    return { token, tag: { ...NO_TAG, note: tagOn(token).note, tokens, ...value }, shown, bulk: selection.length > 1 };
  };
  const changes = selection.length
    ? selection.map((token) => change(token, shownTag(token).tokens, recordOf(token)(sense)))
    : [change(list.token, expression.otherParts(list.token), list.shown(sense))];
  if (commit(changes) && !stay) view.advance();
}

/** Save changes as one step, and say what was done. */
export function commit(changes) {
  if (!saveTags(changes)) return false;
  const [{ token, tag: value }] = changes;
  const words = changes.length > 1 ? phrase("several", { count: changes.length }) : token.form;
  const mixed = changes.some((change) => describe(change.tag) !== describe(value));
  report(words, mixed ? phrase("accepted") : describe(value) || phrase("cleared"));
  return true;
}

function report(words, result) {
  fill(byId("last-action"), element("bdi", { lang: inLanguage.lang }, words), ": ", element("bdi", {}, result));
}

function chooseSense(id, alongside = false) {
  if (!id) return;
  if (!alongside) return tag({ senses: [id] });
  const held = shownTag(list.token).senses;
  const senses = held.includes(id) ? held.filter((other) => other !== id) : [...held, id];
  if (senses.length > MAX_SENSES) return report(list.token.form, phrase("too-many", { count: MAX_SENSES }));
  tag({ senses }, { stay: true });
  highlight(list.options.findIndex((option) => option.id === senses.at(-1)));
}

/** Enter takes the highlighted sense. If the word has it already, perhaps beside others, they all stay. */
function confirm() {
  const id = list.options[list.highlighted]?.id;
  const { senses } = shownTag(list.token);
  if (!senses.includes(id)) chooseSense(id);
  else if (!list.token.mine || expression.isChoosing() || view.selection().length) tag({ senses });
  else view.advance();
}

function undoLast() {
  const restored = undo();
  if (!restored.length) return;
  focusOn(restored.at(-1));
  report(restored.length > 1 ? phrase("several", { count: restored.length }) : restored[0].form, phrase("undone"));
}

/** A note belongs to a tag, so a word that has none becomes "unsure". */
function editNote() {
  const { token } = list;
  const held = token.mine || token.final ? shownTag(token) : { ...NO_TAG, outcome: "unsure" };
  openForm("note-dialog", { note: held.note }, ({ note }) => {
    if (note !== held.note) commit([{ token, tag: { ...held, note } }]);
  });
}

function propose() {
  const words = expression.wordsOf(list.token);
  openProposal({ lemma: words.map(lemmaOf).join(" "), upos: list.token.upos }, chooseSense);
}

function openCard(id = list.options[list.highlighted]?.id) {
  if (id) openFragment("card/", { sense: id, token: list.token.id });
}

const step = (by) => (expression.isChoosing() ? expression.moveProbe(by) : view.step(by));

/** The commands that need a word on screen. */
function wordKeys() {
  const keys = {
    Enter: confirm,
    KeyJ: () => highlight(list.highlighted + 1),
    KeyK: () => highlight(list.highlighted - 1),
    Delete: () => tag(NO_TAG, { stay: true }),
    KeyS: () => openSearch(chooseSense),
    KeyA: propose,
    KeyM: editNote,
    KeyE: expression.chooseExpression,
    KeyL: () => openCorrection(list.token, focusOn),
    KeyI: () => openCard(),
    KeyC: () => openFragment("context/", { token: list.token.id }),
    Space: () => (expression.isChoosing() ? expression.togglePart() : view.advance()),
  };
  for (const [key, outcome] of Object.entries(OUTCOME_KEYS)) keys[key] = () => tag({ outcome });
  for (const [index, digit] of [..."1234567890"].entries()) {
    keys[`Digit${digit}`] = () => chooseSense(list.options[index]?.id);
    keys[`Shift+Digit${digit}`] = () => chooseSense(list.options[index]?.id, true);
  }
  Object.assign(keys, { Slash: keys.KeyS, Backspace: keys.Delete });
  return Object.fromEntries(Object.entries(keys).map(([chord, action]) => [chord, () => list.token && action()]));
}

function clickOption(event) {
  const id = event.target.closest("[data-sense]")?.dataset.sense;
  if (event.target.closest(".about")) openCard(id);
  else chooseSense(id, event.shiftKey);
}

function clickWord({ target }) {
  const token = target.closest(".token") && tokenAt(target);
  if (token && expression.isChoosing()) expression.togglePart(token);
  else if (token) view.pick(token);
}

export function startEditor(page, keys) {
  view = page;
  const forward = project.direction === "rtl" ? -1 : 1;
  bindKeys({
    ...wordKeys(),
    ArrowRight: () => step(forward),
    ArrowLeft: () => step(-forward),
    KeyZ: undoLast,
    "Ctrl+KeyZ": undoLast,
    "Shift+Slash": () => byId("keys-dialog").showModal(),
    ...keys,
    Escape: () => (expression.isChoosing() ? focusOn(list.token) : keys.Escape?.()),
  });
  byId("options").addEventListener("mousedown", (event) => event.preventDefault());
  byId("options").addEventListener("click", clickOption);
  byId("workbench").addEventListener("click", clickWord);
  on("token", (token) => token === list.token && showStanding());
  // A button that vanishes, such as a conflict's, must not take the focus with it.
  document.addEventListener("click", () => document.activeElement === document.body && byId("text").focus());
  byId("text").focus();
  watchWorkers();
}
