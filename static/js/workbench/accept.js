// Accepting every confident suggestion at once, after reading the lines.

import { byId, element, fill, phrase } from "../dom.js";
import { openForm } from "./dialogs.js";
import { commit } from "./editor.js";
import { confidence, groupHeading, grouped, line } from "./lines.js";
import { chance, recordOf } from "./panel.js";
import { NO_TAG } from "./tags.js";

let threshold = 95;

export function openAcceptance(candidates, onAccepted) {
  /** Each line with the change that it shows, fixed when it is drawn. */
  let shown = [];
  const ticked = () => shown.filter(({ box }) => box.checked).map(({ change }) => change);

  const count = () => {
    fill(byId("accept"), phrase("accept", { count: ticked().length })).disabled = !ticked().length;
  };
  const draw = () => {
    threshold = Number(byId("threshold").value);
    const confident = candidates.filter((token) => confidence(token) * 100 > threshold);
    const groups = grouped(confident, (token) => token.suggestions[0].id).map(([sense, tokens]) => {
      return { sense, lines: tokens.map((token) => proposedLine(token, sense)) };
    });
    shown = groups.flatMap(({ lines }) => lines);
    const sections = groups.map(({ sense, lines }) => [groupHeading(sense, lines.length), ...lines.map(({ row }) => row)]);
    fill(byId("confident"), shown.length ? sections.flat() : element("p", { class: "empty" }, phrase("no-lines")));
    count();
  };

  openForm("accept-dialog", { threshold }, () => commit(ticked()) && onAccepted());
  byId("threshold").oninput = draw;
  byId("confident").onchange = count;
  draw();
}

function proposedLine(token, sense) {
  const parts = line(token, { checked: "" });
  parts.verdict.textContent = chance(confidence(token));
  return { ...parts, change: { token, tag: { ...NO_TAG, senses: [sense] }, shown: recordOf(token)(sense), bulk: true } };
}
