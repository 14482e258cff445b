// Concordance lines, and their grouping by suggested sense.

import { element, phrase } from "../dom.js";
import { inLanguage, senseName } from "./store.js";

const CONTEXT_TOKENS = 16;

export const confidence = (token) => token.suggestions[0]?.probability ?? 0;

/** [sense, tokens] pairs: the largest group first, and in each the most confident line first. */
export function grouped(tokens, senseOf) {
  const groups = new Map();
  for (const token of tokens.toSorted((a, b) => confidence(b) - confidence(a))) {
    groups.set(senseOf(token), [...(groups.get(senseOf(token)) ?? []), token]);
  }
  return [...groups].sort(([a, first], [b, second]) => !a - !b || second.length - first.length);
}

export function groupHeading(sense, size, ...controls) {
  const name = element("bdi", {}, sense ? senseName(sense) : phrase("no-suggestion"));
  return element("h2", { class: "group" }, name, element("span", { class: "badge" }, size), ...controls);
}

/** A row, with the nodes that change as it is selected and tagged. */
export function line(token, checkbox = {}) {
  const words = token.sentence.tokens;
  const at = words.indexOf(token);
  const side = (name, from, to) => {
    const text = words.slice(Math.max(0, from), to).map((word) => word.form + word.space_after).join("");
    return element("span", { class: name }, element("span", {}, text.replace(/\s+/g, " ").trim()));
  };
  const box = element("input", { type: "checkbox", "aria-label": phrase("select"), ...checkbox });
  const word = element("span", { class: "token" }, token.form);
  const verdict = element("bdi", { class: "verdict" });
  const [before, after] = [side("before", at - CONTEXT_TOKENS, at), side("after", at + 1, at + 1 + CONTEXT_TOKENS)];
  const row = element("div", { class: "line", "data-line": token.id, ...inLanguage }, box, before, word, after, verdict);
  return { row, box, word, verdict };
}
