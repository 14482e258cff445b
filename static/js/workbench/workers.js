// Other pages poll the workers' state with htmx, which leaves for the login page when the login expires.
// The workbench must stay where it is, so it polls the same address itself.

import { byId } from "../dom.js";
import { fetchFragment } from "./dialogs.js";

const POLL_MS = 10_000;

export function watchWorkers() {
  setInterval(async () => {
    const html = !document.hidden && (await fetchFragment(byId("worker-status").dataset.url));
    if (html) byId("worker-status").outerHTML = html;
  }, POLL_MS);
}
