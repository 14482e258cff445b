// What every page does.

import { csrfToken } from "./api.js";
import { watchOutbox } from "./save-status.js";

document.addEventListener("htmx:configRequest", (event) => (event.detail.headers["X-CSRFToken"] = csrfToken()));

if (document.body.dataset.user) watchOutbox();
