// Sentences as running text. Words are plain inline spans: a box or an isolate would upset the order of mixed scripts.

import { element, fill } from "../dom.js";
import { describe, inLanguage, on, tokens } from "./store.js";
import { isUnsaved } from "./tags.js";

const wordNodes = new WeakMap();
const sentenceNodes = new WeakMap();

export const nodeOf = (token) => wordNodes.get(token);
export const tokenAt = (target) => tokens.get(Number(target.closest("[data-token]")?.dataset.token));

export function sentenceNode(sentence) {
  if (!sentenceNodes.has(sentence)) {
    sentenceNodes.set(sentence, element("p", { class: "sentence", ...inLanguage }, contents(sentence)));
  }
  return sentenceNodes.get(sentence);
}

const contents = (sentence) => sentence.tokens.flatMap((token) => [wordNode(token), token.space_after]);

function wordNode(token) {
  wordNodes.set(token, element("span", { class: "token", "data-token": token.id }, token.form));
  paint(token);
  return nodeOf(token);
}

function stateOf(token) {
  const tag = token.mine ?? token.final;
  if (tag?.outcome === "unsure") return "unsure";
  if (tag?.outcome === "no-tag") return "skipped";
  if (tag) return tag.outcome ? "outcome" : "tagged";
  return token.word && !token.skip ? "open" : "skipped";
}

const paint = (token) => nodeOf(token) && paintWord(nodeOf(token), token);

export function paintWord(node, token) {
  const tag = token.mine ?? token.final;
  node.dataset.state = stateOf(token);
  node.classList.toggle("unsaved", isUnsaved(token));
  node.title = tag ? describe(tag) : "";
}

const marked = new Map();

/** Give a class to these tokens, and take it from those that had it. */
export const mark = (name, chosen) => moveClass(name, chosen.map(nodeOf).filter(Boolean));

export function markCurrent(token) {
  moveClass("holds-current", token ? [sentenceNode(token.sentence)] : []);
  mark("current", token ? [token] : []);
}

function moveClass(name, nodes) {
  const before = marked.get(name) ?? [];
  for (const node of [...before, ...nodes]) node.classList.toggle(name, nodes.includes(node));
  marked.set(name, nodes);
}

/** Scroll only when a node nears the edge, so that the text stands still for several lines at a time. */
export function reveal(node, pane) {
  const [box, frame] = [node.getBoundingClientRect(), pane.getBoundingClientRect()];
  const [top, bottom] = [(box.top - frame.top) / frame.height, (box.bottom - frame.top) / frame.height];
  if (top < 0.12 || bottom > 0.8) pane.scrollTop += (top - 0.3) * frame.height;
}

on("token", paint);
on("sentence", (sentence) => sentenceNodes.has(sentence) && fill(sentenceNodes.get(sentence), contents(sentence)));
