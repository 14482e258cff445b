// Other pages poll the workers' state with htmx, which leaves for the login page when the login expires.
// The workbench must stay where it is, so it polls the same address itself.

const POLL_MS = 15_000;

export function watchWorkers() {
  const url = document.querySelector(".banners [hx-get]")?.getAttribute("hx-get");
  if (url) setInterval(() => document.hidden || poll(url).catch(() => null), POLL_MS);
}

async function poll(url) {
  const response = await fetch(url);
  if (!response.ok || response.redirected) return;
  const html = await response.text();
  document.querySelector(".banners [hx-get]").outerHTML = html;
}
