// Word by word: one lemma's occurrences, grouped by suggested sense. Lines keep their place once they are shown.

import { byId, element, fill, phrase } from "../dom.js";
import { openAcceptance } from "./accept.js";
import { focusOn, pause, startEditor } from "./editor.js";
import { keepFresh, load } from "./freshness.js";
import { confidence, groupHeading, grouped, line } from "./lines.js";
import { chance, list } from "./panel.js";
import { describe, on, project, tokens } from "./store.js";
import { paintWord, reveal, sentenceNode } from "./text.js";

const REFRESHED_AHEAD = 8;
const RETRY_MS = 2000;

const pane = byId("text");
const address = new URLSearchParams(location.search);
/** Each line's nodes and group, by its token, in the order shown. */
const lines = new Map();
const selected = new Set();
const moreButton = element("button", { type: "button", hidden: "", onclick: showMore });
let next = 0;
let place = null;
let loading = false;

const order = () => [...lines.keys()];
const isUntagged = (token) => !token.mine && !token.final;
const groupingSense = (token) => (token.mine ?? token.final)?.senses[0] ?? (token.hidden ? undefined : token.suggestions[0]?.id);

async function showMore() {
  if (loading) return;
  loading = true;
  pause("loading");
  const query = { word: address.get("word"), tagged: address.has("tagged"), after: next };
  let page;
  while (!(page = await load("concordance/", query))) {
    pause("waiting");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  [loading, next] = [false, page.next];
  const hits = page.hits.map((id) => tokens.get(id)).filter(Boolean);
  const known = lines.size;
  pane.append(...grouped(hits, groupingSense).map(section), moreButton);
  fill(moreButton, phrase("more-lines", { count: page.remaining })).hidden = !next;
  if (!lines.size) pane.append(element("p", { class: "empty" }, phrase("no-lines")));
  const added = order().slice(known);
  const first = added.find((token) => token.id === Number(project.start)) ?? added.find(isUntagged) ?? added[0];
  pane.focus();
  if (first) focusOn(first);
  else pause("finished");
}

function section([sense, group]) {
  const selectAll = () => {
    focusOn(group.find(isUntagged) ?? group[0]);
    selectGroup();
    pane.focus();
  };
  const button = element("button", { type: "button", class: "quiet", tabindex: -1, onclick: selectAll }, phrase("select-group"));
  for (const token of group) {
    lines.set(token, { ...line(token, { tabindex: -1 }), group, confidence: confidence(token) });
    paint(token);
  }
  return element("section", {}, groupHeading(sense, group.length, button), group.map((token) => lines.get(token).row));
}

function paint(token) {
  if (!lines.has(token)) return;
  const { word, verdict, confidence: shownConfidence } = lines.get(token);
  const tag = token.mine ?? token.final;
  paintWord(word, token);
  verdict.classList.toggle("held", Boolean(tag));
  verdict.textContent = tag ? `✓ ${describe(tag)}` : shownConfidence ? chance(shownConfidence) : "";
}

function select(chosen, isSelected = true) {
  for (const token of chosen) {
    selected[isSelected ? "add" : "delete"](token);
    lines.get(token).box.checked = isSelected;
  }
  byId("selected").textContent = selected.size ? phrase("selected", { count: selected.size }) : "";
}

const selectNothing = () => select([...selected], false);
const toggle = (token) => select([token], !selected.has(token));

/** The group's untagged lines, or all of them if none is untagged. */
function selectGroup() {
  const { group } = lines.get(place);
  selectNothing();
  select(group.some(isUntagged) ? group.filter(isUntagged) : group);
}

function show(token) {
  // A split or a join leaves a word that is not one of the lines.
  if (!lines.has(token)) return location.reload();
  lines.get(place)?.word.classList.remove("current");
  place = token;
  lines.get(token).word.classList.add("current");
  fill(byId("whole-sentence"), sentenceNode(token.sentence));
  reveal(lines.get(token).row, pane);
}

function step(by) {
  const token = list.token || by > 0 ? order()[order().indexOf(place) + by] : place;
  if (token) focusOn(token);
}

function extendSelection(by) {
  if (!list.token) return;
  select([place]);
  step(by);
  select([place]);
}

function advance() {
  selectNothing();
  const at = order().indexOf(place);
  const token = order().slice(at + 1).find(isUntagged) ?? (next ? null : order().slice(0, at).find(isUntagged));
  if (token) focusOn(token);
  else if (next) showMore();
  else if (!isUntagged(place)) pause("finished");
}

function previousUntagged() {
  const token = order().slice(0, order().indexOf(place)).findLast(isUntagged);
  if (token) focusOn(token);
}

startEditor(
  { show, advance, step, pick: (token) => lines.has(token) && focusOn(token), selection: () => [...selected] },
  {
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
    "Shift+ArrowDown": () => extendSelection(1),
    "Shift+ArrowUp": () => extendSelection(-1),
    "Shift+Space": previousUntagged,
    Escape: selectNothing,
    KeyV: () => list.token && toggle(place),
    KeyG: () => list.token && selectGroup(),
    KeyB: () => openAcceptance(order().filter((token) => isUntagged(token) && !token.hidden), advance),
    KeyW: () => location.assign(`${project.url}tag/?token=${place?.id ?? project.start}`),
  },
);

pane.addEventListener("click", ({ target, shiftKey }) => {
  const token = tokens.get(Number(target.closest("[data-line]")?.dataset.line));
  if (!token) return;
  const [from, to] = [order().indexOf(place), order().indexOf(token)].sort((a, b) => a - b);
  if (shiftKey) select(order().slice(from, to + 1));
  else if (target.matches("input")) toggle(token);
  focusOn(token);
  pane.focus();
});

byId("edit-guideline")?.addEventListener("click", () => byId("guideline-dialog").showModal());
on("token", paint);
keepFresh(() => (place ? order().slice(order().indexOf(place)).slice(0, REFRESHED_AHEAD).map((token) => token.sentence) : []));
showMore();
