// Shows, on every page, whether everything is saved, and what needs the author's attention.

import { byId, element, fill, phrase } from "./dom.js";
import * as outbox from "./outbox.js";

const TONES = { saved: "success", saving: "", refused: "error" };

let shownRefusals = "";

export function watchOutbox() {
  outbox.events.addEventListener("change", render);
  outbox.events.addEventListener("saved", () => (byId("login-expired").hidden = true));
  outbox.events.addEventListener("full", () => alert(phrase("storage-full")));
  document.addEventListener("login-expired", promptLogin);
  render();
  outbox.send();
}

function promptLogin() {
  const notice = byId("login-expired");
  notice.querySelector("a").search = new URLSearchParams({ next: location.pathname + location.search });
  notice.hidden = false;
}

function render() {
  const [waiting, refused] = [outbox.waiting(), outbox.refused()];
  const atRest = refused.length ? "refused" : "saved";
  const state = waiting.length ? outbox.obstacle || "saving" : atRest;
  const status = byId("save-status");
  status.dataset.state = state;
  status.className = `badge ${TONES[state] ?? "warning"}`;
  status.textContent = phrase(state, { count: waiting.length || refused.length });
  if (state === "logged-out") promptLogin();

  const keys = refused.map((entry) => entry.key).join();
  if (keys !== shownRefusals) fill(byId("refused-saves"), refused.map(refusal));
  shownRefusals = keys;
}

function refusal(entry) {
  const stale = "current" in entry.error;
  const button = (name, action) => element("button", { type: "button", onclick: () => action(entry) }, phrase(name));
  return element(
    "p",
    { class: "notice error row" },
    element("span", {}, phrase(stale ? "conflict" : "refusal", { label: entry.label, cause: entry.error.message })),
    button(stale ? "keep-newer" : "dismiss", outbox.discard),
    !entry.error.gone && button(stale ? "overwrite" : "retry", outbox.retry),
  );
}
