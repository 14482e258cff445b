// The sentences, tokens and senses that the page has loaded.

import { byId, phrase } from "../dom.js";

export const project = byId("workbench").dataset;
export const projectPath = `projects/${project.id}/`;
/** The attributes of an element that holds text in the project's language. */
export const inLanguage = { lang: project.language, dir: project.direction };

export const sentences = new Map();
export const tokens = new Map();
export const senses = new Map();

const listeners = { token: [], sentence: [], load: [] };
/** Hear that a "token" looks different, that a "sentence" has other tokens, or that new tokens did "load". */
export const on = (name, listener) => listeners[name].push(listener);
export const notify = (name, subject) => listeners[name].forEach((listener) => listener(subject));

/**
 * Take in a passage and return its sentences. A known token keeps its `mine`, which only this page's own saves
 * change: a tag made elsewhere in the meantime must end in a conflict, never be replaced unseen.
 */
export function absorb(passage) {
  for (const [id, sense] of Object.entries(passage.senses)) senses.set(id, sense);
  const fresh = new Set();
  const absorbed = passage.sentences.map((data) => absorbSentence(data, passage.snapshot, fresh));
  notify("load", fresh);
  return absorbed;
}

function absorbSentence(data, snapshot, fresh) {
  const sentence = sentences.get(data.id) ?? {};
  const before = sentence.tokens && outline(sentence);
  sentences.set(data.id, Object.assign(sentence, data, { snapshot }));
  sentence.tokens = data.tokens.map((latest) => {
    const token = tokens.get(latest.id);
    if (token) return Object.assign(token, latest, { mine: token.mine });
    fresh.add(latest.id);
    tokens.set(latest.id, Object.assign(latest, { sentence }));
    return latest;
  });
  if (before && before !== outline(sentence)) notify("sentence", sentence);
  else if (before) for (const token of sentence.tokens) notify("token", token);
  return sentence;
}

const outline = (sentence) => sentence.tokens.map((token) => token.id + token.form).join();

/** Whether a token still awaits this person's tag. */
export const isOpen = (token) => token.word && !token.skip && !token.mine && !token.final;

export const lemmaOf = (token) => token.lemma || token.form;

export function senseName(id) {
  const sense = senses.get(id);
  return sense?.gloss || id;
}

/** A tag in words. */
export const describe = (tag) => (tag.outcome ? phrase(tag.outcome) : tag.senses.map(senseName).join(" + "));
