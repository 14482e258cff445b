// A case is a word that awaits a lead's decision. This module says what can be chosen for one, and draws it.

import { byId, element, fill, phrase } from "../dom.js";

export const KEYED_OPTIONS = 10;

const { language, direction } = byId("workbench").dataset;
const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

/** What is known of each sense, by id. */
export const senses = new Map();

const glossOf = (id) => senses.get(id)?.gloss || id;
export const describe = (tag) => (tag.outcome ? phrase(tag.outcome) : tag.senses.map(glossOf).join(" + "));

/** Equal for tags that say the same of the same words. */
export const identity = (tag) => JSON.stringify([tag.outcome ?? null, tag.senses.toSorted(), tag.tokens?.length > 1 && tag.tokens]);

/** The different answers, each with who gave it; then the word's other senses. "Unsure" is shown, and has no key. */
export function optionsOf(item) {
  const { imported, answers, suggestion } = item;
  const said = [
    imported && { ...imported, user: phrase("imported") },
    ...answers,
    suggestion && {
      senses: [suggestion.id],
      user: phrase("model", { share: percent.format(suggestion.probability) }),
      note: suggestion.reason,
    },
  ];
  const groups = Map.groupBy(said.filter(Boolean), identity);
  const sides = [...groups.values()].map((group) => ({
    ...group[0],
    users: group.map(({ user }) => user),
    notes: group.map(({ note }) => note).filter(Boolean),
  }));
  const others = item.others.map((id) => ({ senses: [id] })).filter((tag) => !groups.has(identity(tag)));
  return { sides, others, keyed: [...sides.filter(({ outcome }) => outcome !== "unsure"), ...others] };
}

export function sentence(runs) {
  const parts = runs.map(({ text, marked }) => (marked ? element("mark", {}, text) : text));
  return element("p", { class: "sentence", lang: language, dir: direction }, parts);
}

export function drawRow(item) {
  const answers = optionsOf(item).sides.map((side) => `${side.users.join(", ")}: ${describe(side).slice(0, 50)}`);
  const summary = item.adjudication ? [describe(item.adjudication)] : answers;
  const parts = summary.flatMap((text, index) => [index > 0 && "  ·  ", element("bdi", {}, text)]);
  item.row.classList.toggle("decided", Boolean(item.adjudication));
  fill(item.row, sentence(item.runs), element("p", { class: "summary" }, parts));
}

export function drawPanel(item, choose) {
  const { sides, others, keyed } = optionsOf(item);
  const button = (option) => optionButton(item, option, keyed.indexOf(option), choose);
  byId("word").textContent = item.form;
  byId("lemma").textContent = [item.lemma, item.upos, item.document].filter(Boolean).join(" · ");
  const decision = item.adjudication && [element("b", {}, phrase("decided")), " ", element("bdi", {}, describe(item.adjudication))];
  fill(byId("standing"), decision && element("span", {}, decision));
  fill(byId("sides"), sides.map(button));
  fill(byId("options"), others.map((option) => element("li", {}, button(option))));
  fill(byId("context"));
}

function optionButton(item, option, index, choose) {
  const chosen = Boolean(item.adjudication) && identity(item.adjudication) === identity(option);
  const { lemmas = [], examples = [], gloss } = senses.get(option.senses[0]) ?? {};
  return element(
    "button",
    { type: "button", class: "option", tabindex: -1, "aria-pressed": String(chosen), "aria-disabled": index < 0 && "true", onclick: () => index >= 0 && choose(option) },
    element("kbd", { class: (index < 0 || index >= KEYED_OPTIONS) && "blank" }, (index + 1) % KEYED_OPTIONS),
    element(
      "span",
      { class: "sense" },
      option.users && element("bdi", { class: "who" }, option.users.join(", ")),
      option.tokens?.length > 1 && element("bdi", { class: "badge", lang: language }, option.words),
      element("bdi", { class: "gloss" }, describe(option)),
      element("span", { class: "synonyms" }, element("bdi", { lang: language }, lemmas.join(", "))),
      !gloss && examples[0] && element("bdi", { class: "example", lang: language }, examples[0]),
      option.notes?.map((note) => element("bdi", { class: "reason" }, note)),
    ),
  );
}
