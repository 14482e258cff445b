// Correcting a token: its lemma and part of speech, or where it starts and ends. These need a connection.

import { request } from "../api.js";
import { byId, fill, phrase } from "../dom.js";
import * as outbox from "../outbox.js";
import { openForm } from "./dialogs.js";
import { reload } from "./freshness.js";
import { describe, tokens } from "./store.js";

/** `onDone(token)` gets the token that now stands in this one's place. */
export function openCorrection(token, onDone) {
  const following = token.sentence.tokens[token.sentence.tokens.indexOf(token) + 1];
  byId("join").hidden = !following;
  byId("joined-form").textContent = token.form + token.space_after + (following?.form ?? "");
  showError("");
  const tagged = [token, following].filter((word) => (word?.mine ?? word?.final)?.senses.length);
  const tags = tagged.map((word) => `${word.form} (${describe(word.mine ?? word.final)})`).join(", ");
  fill(byId("displaces"), phrase("displaces", { tags })).hidden = !tags;
  const values = { lemma: token.lemma, upos: token.upos, pieces: token.form };
  let busy = false;
  const dialog = openForm("correction-dialog", values, (fields, button) => {
    if (busy) return false;
    busy = true;
    correct(token, ...requestFor(token, following, fields, button)).then((successor) => {
      busy = false;
      if (!successor) return;
      dialog.close();
      onDone(successor);
    });
    return false;
  });
}

function requestFor(token, following, { lemma, upos, pieces }, button) {
  if (button?.id === "join") return ["POST", "join/", { following: following.id }];
  if (pieces !== token.form) return ["POST", "split/", { pieces: pieces.trim().split(/\s+/) }];
  return ["PATCH", "", { lemma, upos }];
}

async function correct(token, method, route, body) {
  // A tag that arrived after its token was split would be refused.
  if (route && outbox.waiting().length) return showError(phrase("save-first"));
  const { status, data } = await request(method, `tokens/${token.id}/${route}`, body);
  if (status !== 200) return showError(data?.error?.message ?? phrase("unreachable"));
  if (!(await reload([token.sentence]))) return showError(phrase("unreachable"));
  return tokens.get(data.id);
}

function showError(message) {
  fill(byId("correction-error"), message).hidden = !message;
}
