// The tagging page: running text, read ahead of the annotator so that the next word never waits for the network.

import { read } from "../api.js";
import { byId, element } from "../dom.js";
import { focusOn, pause, startEditor } from "./editor.js";
import { keepFresh, load } from "./freshness.js";
import { list } from "./panel.js";
import { inLanguage, isOpen, on, project, projectPath, tokens } from "./store.js";
import { nodeOf, reveal, sentenceNode } from "./text.js";

const PAGE = 20;
const READ_AHEAD = 25;
const KEPT_BEHIND = 60;
const REFRESHED_AHEAD = 8;
const RETRY_MS = 2000;

const pane = byId("text");
/** The sentences on the page, and whether the corpus goes on past either end. */
let shown = [];
const more = { before: false, after: false };
const extending = { before: null, after: null };
/** The word that the page is at, even while its list is not on screen. */
let place = null;
/** Counts moves, so that a jump whose answer comes late does not undo a later one. */
let moves = 0;
let addressTimer;

function block(sentence, previous) {
  const startsDocument = sentence.document.id !== previous?.document.id;
  const heading = startsDocument && element("h2", {}, element("bdi", {}, sentence.document.name));
  return element("div", { class: "passage", dir: inLanguage.dir }, heading, sentenceNode(sentence));
}

const blocks = (sentences, previous) => sentences.map((sentence, i) => block(sentence, sentences[i - 1] ?? previous));

/** Load more sentences at one end. Callers share a request that is under way. */
function extend(end) {
  const edge = () => shown.at(end === "after" ? -1 : 0);
  const from = edge();
  extending[end] ??= load("passage/", { [end]: from.id, count: PAGE }).then((passage) => {
    extending[end] = null;
    if (!passage || from !== edge()) return;
    more[end] = passage[`has_${end}`];
    if (end === "after") append(passage.sentences);
    else prepend(passage.sentences);
    readAhead();
  });
  return extending[end];
}

function append(sentences) {
  pane.append(...blocks(sentences, shown.at(-1)));
  shown.push(...sentences);
  const excess = shown.indexOf(place.sentence) - KEPT_BEHIND;
  if (excess <= 0) return;
  holdingStill(() => shown.splice(0, excess).forEach(() => pane.firstElementChild.remove()));
  more.before = true;
}

function prepend(sentences) {
  holdingStill(() => {
    pane.firstElementChild.remove();
    pane.prepend(...blocks([...sentences, shown[0]]));
    shown.unshift(...sentences);
  });
}

/** Change what lies above the reader without moving what they see. */
function holdingStill(change) {
  const top = () => pane.lastElementChild.getBoundingClientRect().bottom;
  const before = top();
  change();
  pane.scrollTop += top() - before;
}

function readAhead() {
  const index = shown.indexOf(place.sentence);
  if (index < 0) return;
  if (more.after && shown.length - index < READ_AHEAD) extend("after");
  if (more.before && index < 3) extend("before");
}

/** Wait for an answer for as long as the annotator stays put. Resolves to null if they move on. */
async function persist(ask) {
  const move = ++moves;
  pause("loading");
  for (;;) {
    const answer = await ask();
    if (move !== moves) return null;
    if (answer) return answer;
    pause("waiting");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Show another part of the corpus, and return its words. */
async function jump(query) {
  const passage = await persist(() => load("passage/", { ...query, count: PAGE }));
  if (!passage) return [];
  shown = passage.sentences;
  Object.assign(more, { before: passage.has_before, after: passage.has_after });
  pane.replaceChildren(...blocks(shown));
  return shown.flatMap((sentence) => sentence.tokens);
}

async function goTo(id) {
  if ((await jump({ token: id })).length) focusOn(tokens.get(id));
}

/** The nearest token on the page, in one direction, that passes a test. */
function find(by, test) {
  for (let index = shown.indexOf(place.sentence), passed = false; shown[index]; index += by) {
    for (const token of by > 0 ? shown[index].tokens : shown[index].tokens.toReversed()) {
      if (passed && test(token)) return token;
      passed ||= token === place;
    }
  }
}

function move(by, test) {
  if (!place) return;
  const token = find(by, test) ?? (!list.token && place);
  if (token) focusOn(token);
}

async function advance() {
  const token = find(1, isOpen);
  if (token) return focusOn(token);
  if (!more.after) return pause("finished");
  const next = await persist(() => read(`${projectPath}next/`, { after: shown.at(-1).tokens.at(-1).id }));
  if (!next) return;
  // Sentences that were on their way may have arrived in the meantime.
  const arrived = find(1, isOpen);
  if (arrived) focusOn(arrived);
  else if (next.token) goTo(next.token);
  else pause("finished");
}

function show(token) {
  place = token;
  moves += 1;
  if (!shown.includes(token.sentence)) return goTo(token.id);
  reveal(nodeOf(token), pane);
  byId("place").textContent = token.sentence.document.name;
  setTimeout(readAhead);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `?token=${token.id}`), 300);
}

function toSentence(by) {
  const words = place && shown[shown.indexOf(place.sentence) + by]?.tokens;
  if (words) focusOn(words.find(isOpen) ?? words.find((token) => token.word) ?? words[0]);
}

startEditor(
  {
    show,
    advance,
    pick: focusOn,
    step: (by) => (list.token || by > 0 ? move(by, (token) => token.word) : place && focusOn(place)),
    selection: () => [],
  },
  {
    ArrowDown: () => toSentence(1),
    ArrowUp: () => toSentence(-1),
    "Shift+Space": () => move(-1, isOpen),
    KeyW: () => place && location.assign(`${project.url}concordance/?token=${place.id}`),
  },
);

keepFresh(() => {
  const index = shown.indexOf(place?.sentence);
  return index < 0 ? [] : shown.slice(index, index + REFRESHED_AHEAD);
});

// Someone else may split or join the very word that is on screen.
on("sentence", (sentence) => {
  if (sentence !== place?.sentence) return;
  queueMicrotask(() => focusOn(sentence.tokens.includes(place) ? place : (sentence.tokens.find(isOpen) ?? sentence.tokens[0])));
});

pane.addEventListener("scroll", () => {
  if (!place) return;
  if (more.before && pane.scrollTop < 100) extend("before");
  if (more.after && pane.scrollHeight - pane.scrollTop < 1.5 * pane.clientHeight) extend("after");
});

if (project.start) goTo(Number(project.start));
else pause("finished");
