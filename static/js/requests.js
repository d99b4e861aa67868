// Asking the server from a script. Whatever goes wrong becomes an Error whose message is a sentence for the reader.
const FAILURES = {
  400: "That is too long to send.",
  403: "The site did not accept that from you. Reload the page, and try again.",
  404: "That is no longer there, or no longer yours.",
  413: "That is too long to send.",
  429: "That is more than the site takes in a minute. Wait a little, and try again.",
  507: "The server's disk is full, so nothing can be saved. Tell whoever runs the site.",
};
const PATIENCE = 15000;

// `kind` is "unanswered" (it may or may not have counted, and can be sent again), "signed out", "gone" or "failed".
const failure = (kind, message) => Object.assign(new Error(message), { kind });

// Signing in again in another tab changes the token, and the cookie has the new one.
export const csrfToken = () => document.cookie.match(/\bcsrftoken=(\w+)/)?.[1];

export const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("_");

// Resolves to the status and the text. With a `body` it is a POST. A 409 is a table's refusal, which has an answer.
export async function ask(address, { body, headers = {}, patience = PATIENCE } = {}) {
  const unanswered = failure("unanswered", "The server did not answer.");
  const { reader } = document.body.dataset;
  let response, text;
  body?.delete("csrfmiddlewaretoken");
  try {
    const signal = AbortSignal.timeout(patience);
    response = await fetch(address, { method: body ? "POST" : "GET", body, headers: { "X-CSRFToken": csrfToken() ?? "", ...(reader && { "X-Reader": reader }), ...headers }, signal });
    text = await response.text();
  } catch {
    throw unanswered;
  }
  if (response.redirected || response.status === 401) throw failure("signed out", "You are signed out. Sign in again in another tab, and go on here.");
  if ([502, 503, 504].includes(response.status)) throw unanswered;
  if (response.ok || response.status === 409) return { status: response.status, text };
  throw failure(response.status === 404 ? "gone" : "failed", FAILURES[response.status] ?? "The server could not do that. Try again.");
}

export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
