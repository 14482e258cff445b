// The current word and its senses. The list is copied when it is shown, so that nothing can reorder it on screen.

import { byId, element, fill, phrase } from "../dom.js";
import { describe, inLanguage, lemmaOf, senseName, senses } from "./store.js";

const KEYED_OPTIONS = 10;
const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

/** Rounding must not make the model look certain. */
export function chance(probability) {
  if (probability > 0.99) return `>${percent.format(0.99)}`;
  return probability < 0.01 ? `<${percent.format(0.01)}` : percent.format(probability);
}

/** What is on screen: the token, its options as {id, probability, reason}, and the one that Enter takes. */
export const list = { token: null, options: [], highlighted: 0, shown: null };

/** Senses that this page added, by lemma. They are offered even before the server has heard of them. */
export const addedSenses = new Map();

function optionsOf(token) {
  const listed = new Set(token.suggestions.map((suggestion) => suggestion.id));
  const rest = [token.others, addedSenses.get(lemmaOf(token)), token.mine?.senses, token.final?.senses];
  const unranked = [...new Set(rest.flatMap((ids) => ids ?? []))].filter((id) => !listed.has(id));
  return [...token.suggestions, ...unranked.map((id) => ({ id }))];
}

/** A function that tells, for a chosen sense, what the annotator was being shown for this token just now. */
export function recordOf(token, suggestions = token.suggestions) {
  const record = { snapshot: token.sentence.snapshot, hidden: Boolean(token.hidden), new: token.new };
  // Suggestions that are shown unranked carry their true rank.
  const ranks = new Map(suggestions.map(({ id, rank }, index) => [id, rank ?? index + 1]));
  return (sense) => ({ ...record, rank: ranks.get(sense) ?? null });
}

// Asking the element instead would make the browser lay the page out in the middle of each key press.
let isScrolled = false;
byId("word-view").addEventListener("scroll", ({ target }) => (isScrolled = target.scrollTop > 0));

export function showList(token, { title = token.form, options } = {}) {
  Object.assign(list, { token, options: options ?? optionsOf(token), shown: recordOf(token, options && []) });
  if (isScrolled) byId("word-view").scrollTop = 0;
  byId("word-view").hidden = false;
  byId("pause").hidden = true;
  byId("word").textContent = title;
  const lemma = lemmaOf(token) !== token.form && element("bdi", inLanguage, token.lemma);
  fill(byId("lemma"), lemma, " ", element("span", { class: "upos" }, token.upos));
  byId("new-word").hidden = !token.new;
  byId("no-options").hidden = list.options.length > 0;
  fill(byId("guideline"), token.guideline).hidden = !token.guideline;
  fill(byId("options"), list.options.map(optionRow));
  showStanding();
  const held = (token.mine ?? token.final)?.senses ?? [];
  highlight(Math.max(0, list.options.findIndex(({ id }) => held.includes(id))));
}

/** Show, in place of a list, why there is none: "loading", "waiting" or "finished". */
export function showPause(reason) {
  Object.assign(list, { token: null, options: [] });
  byId("word-view").hidden = true;
  byId("pause").hidden = false;
  for (const message of byId("pause").children) message.hidden = message.dataset.pause !== reason;
}

/** Bring the ticks and the line about the present tag up to date. A sense that is not listed joins at the end. */
export function showStanding() {
  const { mine, final, flagged } = list.token;
  const tag = mine ?? final;
  for (const id of mine?.senses ?? []) {
    if (list.options.some((option) => option.id === id)) continue;
    byId("options").append(optionRow({ id }, list.options.length));
    list.options.push({ id });
    byId("no-options").hidden = true;
  }
  for (const [index, row] of [...byId("options").children].entries()) {
    row.firstChild.setAttribute("aria-pressed", Boolean(tag?.senses.includes(list.options[index].id)));
  }
  const line = (name, text) => element("span", {}, element("b", {}, phrase(name)), " ", element("bdi", {}, text));
  fill(
    byId("standing"),
    tag && line(mine ? "my-tag" : "final-tag", describe(tag)),
    mine?.note && line("note", mine.note),
    flagged && !mine && element("span", {}, phrase("flagged")),
  );
}

export function highlight(index) {
  const rows = byId("options").children;
  if (!rows[index]) return;
  rows[list.highlighted]?.classList.remove("highlighted");
  rows[index].classList.add("highlighted");
  if (index > 0 || list.highlighted > 0) rows[index].scrollIntoView({ block: "nearest" });
  list.highlighted = index;
}

function optionRow({ id, probability, reason }, index) {
  const button = element(
    "button",
    { type: "button", class: "option", tabindex: -1 },
    element("kbd", { class: index >= KEYED_OPTIONS && "blank" }, (index + 1) % KEYED_OPTIONS),
    senseSummary(id, reason),
    element("span", { class: "probability" }, typeof probability === "number" && chance(probability)),
  );
  const about = { type: "button", class: "quiet about", tabindex: -1, "aria-label": phrase("card") };
  return element("li", { "data-sense": id }, button, element("button", about, "i"));
}

/** A sense in two or three lines. One with no gloss is known by its words and an example. */
export function senseSummary(id, reason) {
  const { gloss, upos, lemmas = [], examples = [], status } = senses.get(id) ?? {};
  return element(
    "span",
    { class: "sense" },
    element("bdi", { class: "gloss" }, senseName(id)),
    element(
      "span",
      { class: "synonyms" },
      upos && element("span", { class: "upos" }, upos),
      element("bdi", { lang: inLanguage.lang }, lemmas.join(", ")),
      status === "proposed" && element("span", { class: "badge warning" }, phrase("proposed")),
      reason && element("span", { class: "reason" }, reason),
    ),
    !gloss && examples[0] && element("bdi", { class: "example", lang: inLanguage.lang }, examples[0]),
  );
}
