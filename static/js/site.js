// What every page has. All of it is a convenience: the server checks everything again.
import { keepDrafts } from "./drafts.js";
import "./pickers.js";
import { csrfToken } from "./requests.js";

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const select of document.querySelectorAll("select[data-guess-zone]")) {
  const known = [...select.options].some((option) => option.value === zone);
  if (known && select.value === "UTC" && !select.form.querySelector("[role=alert]")) select.value = zone;
}

if ("visitor" in document.body.dataset) {
  const format = new Intl.DateTimeFormat("en-GB", {
    weekday: "short", day: "numeric", month: "short", year: "numeric",
    hour: "2-digit", minute: "2-digit", timeZoneName: "short",
  });
  for (const time of document.querySelectorAll("time")) time.textContent = format.format(new Date(time.dateTime));
}

// Signing in again in another tab changes the token that this page's forms were drawn with.
// The new one may be someone else's, so the form also says whom it was drawn for.
document.addEventListener("submit", ({ target, defaultPrevented }) => {
  if (defaultPrevented || !target.elements.csrfmiddlewaretoken || !csrfToken()) return;
  target.addEventListener("formdata", ({ formData }) => {
    formData.set("csrfmiddlewaretoken", csrfToken());
    formData.set("reader", document.body.dataset.reader ?? "");
  }, { once: true });
});

document.addEventListener("click", (event) => {
  const step = event.target.closest("[data-step]");
  if (step) {
    const input = step.parentElement.querySelector("input");
    if (step.dataset.step > 0) input.stepUp();
    else input.stepDown();
    input.dispatchEvent(new Event("input", { bubbles: true }));
    return;
  }
  event.target.closest("[data-select]")?.select();
  event.target.closest(".messages .message")?.remove();
  // The second click of a double click may land on a page that has already been redrawn, and mean something else.
  const repeated = event.detail > 1 && event.target.closest("button, .in-reach, [data-popup]");
  const question = event.target.closest("[data-confirm]")?.dataset.confirm;
  if (repeated || (question && !confirm(question))) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

keepDrafts();
// On a long form, the reason for a refusal may be a screen or more down.
document.querySelector("form[method=post] [aria-invalid=true]")?.focus();
