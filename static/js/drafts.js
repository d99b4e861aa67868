// Keeps what is typed in a form until the site has taken it, through Back, a reload, an outage or a sign-in.
// A form has a draft if it has a textarea or `data-draft`. Drafts are in this tab only, and under the reader's id.
import { store } from "./store.js";

const PREFIX = `draft ${document.body.dataset.reader} `;
const TOKENS = ["csrfmiddlewaretoken", "key"];

// The table's own panel is always drawn with the battle's latest version.
const fieldsOf = (form) => [...form.elements].filter((field) => field.name && !TOKENS.includes(field.name) && !field.matches("button, [type=file], #actions [name=version]"));
const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
const nameOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
const valueOf = (field) => (isTick(field) ? field.checked : field.value);
const valuesOf = (form) => Object.fromEntries(fieldsOf(form).map((field) => [nameOf(field), valueOf(field)]));
const hidden = (form, name) => form.querySelector(`[type=hidden][name=${name}]`);
// Parts whose fields come and go, as the editor's do. They are kept as HTML once they have changed.
const partsOf = (form) => [...form.querySelectorAll("[data-parts], [data-picker] :is([data-choices], select)")];

// As the server drew it, whatever the browser has put back since.
function drawnValues(form) {
  const drawn = (field) => {
    if (isTick(field)) return field.defaultChecked;
    return field.matches("select") ? (field.querySelector("[selected]") ?? field.options[0])?.value ?? "" : field.defaultValue;
  };
  return JSON.stringify(Object.fromEntries(fieldsOf(form).map((field) => [nameOf(field), drawn(field)])));
}

function restore(form, draft) {
  const parts = partsOf(form);
  for (const [place, html] of draft.parts) {
    if (!parts[place]) continue;
    parts[place].innerHTML = html;
    parts[place].dataset.grown = "";
  }
  for (const field of fieldsOf(form)) {
    if (nameOf(field) in draft.values) field[isTick(field) ? "checked" : "value"] = draft.values[nameOf(field)];
  }
  if (draft.key) hidden(form, "key").value = draft.key;
}

function announce(form, discard) {
  const note = Object.assign(document.createElement("p"), { className: "call", role: "status" });
  const button = Object.assign(document.createElement("button"), { type: "button", className: "small", textContent: "Discard it" });
  button.addEventListener("click", () => {
    discard();
    note.remove();
  });
  note.append("What you typed here and did not send is back.", button);
  form.before(note);
}

// Returns a function that lets the draft go.
export function keepDraft(form) {
  const firstNames = fieldsOf(form).slice(0, 2).map((field) => field.name);
  const address = new URL(form.getAttribute("action") ?? "", location);
  const kept = store(sessionStorage, `${PREFIX}${address.pathname}${address.search} ${form.id || firstNames}`);
  const [drawn, draft, key] = [drawnValues(form), kept.get(), hidden(form, "key")?.value];
  const asDrawn = { values: JSON.parse(drawn), parts: partsOf(form).map((part, place) => [place, part.innerHTML]), key };
  // A form that was refused comes back with its key, and drawn as it was sent. Its draft still rests on the first drawing.
  const isRefused = key && draft?.key === key && draft.basis !== drawn;
  const basis = isRefused ? draft.basis : drawn;
  const save = ({ type } = {}) => {
    const values = valuesOf(form);
    const parts = partsOf(form).flatMap((part, place) => (isRefused || "grown" in part.dataset ? [[place, part.innerHTML]] : []));
    const saved = { basis, drawn, values, parts, key: hidden(form, "key")?.value, isSent: type === "submit" };
    kept.set(JSON.stringify(values) === basis ? null : saved);
  };
  const put = (what) => {
    restore(form, what);
    form.dispatchEvent(new Event("restored", { bubbles: true }));
    save();
  };
  // The draft of an older version comes back with that version, so saving it cannot overwrite the newer unseen.
  const isOfOlderVersion = draft?.values.version && JSON.parse(draft.basis).version !== hidden(form, "version")?.value;
  if (isRefused && (draft.isSent || draft.drawn !== drawn)) {
    save();
  } else if (draft && (isRefused || draft.basis === basis || isOfOlderVersion)) {
    put(draft);
    if (form.dataset.draft !== "quiet") announce(form, () => put(asDrawn));
  }
  for (const name of ["input", "change", "redrawn", "submit"]) form.addEventListener(name, save);
  return () => kept.set(null);
}

export const hasDraft = (form) => form.matches("[data-draft], :has(textarea:not([readonly])):not(:has([type=password]))");

// The site names the key of the form that it has just taken. Forms on a page that came back with an error share one.
function forgetWhatWasSent() {
  const sent = document.cookie.match(/\bzurpg_sent=([\w-]+)/)?.[1];
  if (!sent) return;
  const names = Object.keys(sessionStorage).filter((name) => name.startsWith(PREFIX));
  for (const draft of names.map((name) => store(sessionStorage, name))) if (draft.get()?.key === sent && draft.get().isSent) draft.set(null);
  document.cookie = "zurpg_sent=; max-age=0; path=/";
}

export function keepDrafts() {
  forgetWhatWasSent();
  for (const form of document.querySelectorAll("form[method=post]:not(#table *)")) if (hasDraft(form)) keepDraft(form);
}
