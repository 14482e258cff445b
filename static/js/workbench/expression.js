// Choosing the words of an expression. It starts from one that the inventory lists, if any; gaps are allowed.

import { byId } from "../dom.js";
import { list, showList } from "./panel.js";
import { tokens } from "./store.js";
import { mark } from "./text.js";

/** While an expression is being chosen: the ids of its parts, and the token that the arrows are on. */
let draft = null;

export const isChoosing = () => draft !== null;

/** The ids of the other words that a tag on this token would cover. */
export const otherParts = (token) => [...(draft?.parts ?? heldParts(token))].filter((id) => id !== token.id);
const heldParts = (token) => (token.mine ?? token.final)?.tokens ?? [];

export const wordsOf = (token) => inOrder(token, new Set([token.id, ...otherParts(token)]));

const inOrder = (token, ids) => token.sentence.tokens.filter(({ id }) => ids.has(id));
const spelling = (words) => words.map((word) => word.form).join(" ");

/** Leave any draft, and show the expression that this token is part of, or could be. */
export function showExpression(token) {
  draft = null;
  const offer = token?.expressions?.[0];
  byId("expression-help").hidden = true;
  byId("expression-offer").hidden = !offer || heldParts(token).length > 1;
  byId("expression-lemma").textContent = offer?.lemma ?? "";
  const parts = token ? wordsOf(token) : [];
  mark("part", parts.length > 1 ? parts : []);
  mark("probe", []);
  if (parts.length > 1) byId("word").textContent = spelling(parts);
}

/** Start choosing; asked again, go on to the next expression that the inventory lists here. */
export function chooseExpression() {
  const { token } = list;
  const offers = token.expressions ?? [];
  const turn = draft ? draft.turn + 1 : 0;
  const held = turn === 0 && heldParts(token).length > 1 ? heldParts(token) : null;
  draft = { turn, probe: token, parts: new Set(held ?? offers[turn % offers.length]?.tokens ?? [token.id]) };
  byId("expression-help").hidden = false;
  byId("expression-offer").hidden = true;
  render();
}

export function moveProbe(step) {
  const words = draft.probe.sentence.tokens;
  draft.probe = words[words.indexOf(draft.probe) + step] ?? draft.probe;
  mark("probe", [draft.probe]);
}

export function togglePart(token = draft.probe) {
  if (token === list.token || token.sentence !== list.token.sentence) return;
  if (!draft.parts.delete(token.id)) draft.parts.add(token.id);
  draft.probe = token;
  render();
}

function render() {
  const { token } = list;
  const words = wordsOf(token);
  const sameWords = (offer) => String(offer.tokens) === String(words.map((word) => word.id));
  const listed = (token.expressions ?? []).filter(sameWords).flatMap((offer) => offer.senses);
  const options = listed.length ? listed.map((id) => ({ id })) : undefined;
  showList(token, { title: spelling(words), options });
  mark("part", [...draft.parts].map((id) => tokens.get(id)));
  mark("probe", [draft.probe]);
}
