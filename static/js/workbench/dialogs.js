// What the workbench's dialogs have in common.

import { byId, fill, phrase } from "../dom.js";
import { isComposing } from "../keys.js";
import { project } from "./store.js";

/** Open a dialog with these values in its form. `submit(fields, button)` returns false to keep it open. */
export function openForm(id, values, submit) {
  const [dialog, form] = [byId(id), byId(id).querySelector("form")];
  form.reset();
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  form.onsubmit = (event) => {
    event.preventDefault();
    if (submit(Object.fromEntries(new FormData(form)), event.submitter) !== false) dialog.close();
  };
  dialog.showModal();
  form.querySelector("[autofocus]").select();
  return dialog;
}

let latestQuery;

/** A piece of a page that the server renders, and has escaped; or nothing if it could not be had. */
export async function fetchFragment(url) {
  const response = await fetch(url).catch(() => null);
  if (response?.redirected) document.dispatchEvent(new Event("login-expired"));
  return response?.ok && !response.redirected && response.text().catch(() => null);
}

export async function openFragment(route, query) {
  latestQuery = query;
  const target = fill(byId("fragment"), phrase("loading"));
  byId("fragment-dialog").showModal();
  const html = await fetchFragment(`${project.url}${route}?${new URLSearchParams(query)}`);
  if (query !== latestQuery) return;
  if (html) target.innerHTML = html;
  else fill(target, phrase("unreachable"));
  target.querySelector(".current")?.scrollIntoView({ block: "center" });
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target }) => target.closest("[data-close]") && dialog.close());
  dialog.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (isComposing(event) || event.repeat)) event.preventDefault();
    // The key that opened a dialog for reading closes it again.
    if (dialog.dataset.closeKeys?.split(" ").includes(event.code) && !event.repeat && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      dialog.close();
    }
  });
}
