// Requests to the REST API with the browser's login.

const TIMEOUT_MS = 30_000;

/** Read at send time, since logging in again changes it. */
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

/** Never rejects: the status is 0 if no answer came, and `data` is null if the answer was not the API's. */
export async function request(method, path, body) {
  try {
    const response = await fetch(`/api/v1/${path}`, {
      method,
      headers: { Accept: "application/json", "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.status === 401) document.dispatchEvent(new Event("login-expired"));
    return { status: response.status, data: await response.json().catch(() => null) };
  } catch {
    return { status: 0, data: null };
  }
}

/** The answer to a GET, or null if there was none to be had. */
export async function read(path, query = {}) {
  const { status, data } = await request("GET", `${path}?${new URLSearchParams(query)}`);
  return status === 200 ? data : null;
}

/** Browsers offer crypto.randomUUID only over HTTPS, and many teams work on a plain local network. */
export function newId() {
  const randomDigit = () => crypto.getRandomValues(new Uint8Array(1))[0] % 16;
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => randomDigit().toString(16));
}
