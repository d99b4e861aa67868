// Redraws the editor's parts around whatever is being typed, and stands each refusal beside its field.
import { setUpCroppers } from "../crop.js";
import { parsed } from "../requests.js";
import { held, keep, send, waiting } from "./outbox.js";

export const FIELDS = "[data-subject] :is(input, select, textarea)[name]:not(form *)";
const root = document.getElementById("editor");
const strays = document.getElementById("strays");
const drawnLast = {};
const notes = new WeakMap(); // of the held edits, so that a redraw does not take a button from under a finger

export const isText = (field) => field.matches("textarea, input:is([type=text], [type=number])");
const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
const named = (name) => [...document.getElementsByName(name)];
const bare = (text) => text.normalize().trim().split(/\s+/).join(" ");
const made = (tag, properties) => Object.assign(document.createElement(tag), properties);

export function valueOf(field) {
  if (field.type === "checkbox") return field.checked ? "on" : "";
  return field.type === "file" ? "" : field.value;
}

// What the server last drew in it.
export function drawnIn(field) {
  if (field.type === "checkbox") return field.defaultChecked ? "on" : "";
  if (field.type === "radio") return named(field.name).find((each) => each.defaultChecked)?.value ?? "";
  if (field.matches("select")) return field.querySelector("[selected]")?.value ?? "";
  return field.defaultValue;
}

function put(field, value) {
  if (isTick(field)) field.checked = field.value === value;
  else if (field.value !== value) field.value = value;
}

function unsavedIn(field) {
  const edit = waiting.filter((each) => each.field === field.name).at(-1);
  return edit ?? (held[field.name]?.isText ? held[field.name] : null);
}

function fill(field) {
  if (field.type === "file") {
    if (!unsavedIn(field)) field.value = "";
    return;
  }
  const [unsaved, drawn] = [unsavedIn(field), drawnIn(field)];
  // Saving trims spaces, and leaves out a 0, but someone who is typing may be about to go on from there.
  const isAsTyped = field.type === "number" ? Number(field.value) === Number(drawn) : bare(field.value) === bare(drawn);
  if (unsaved) put(field, unsaved.value);
  else if (field !== document.activeElement || !((isText(field) && isAsTyped) || "browsing" in field.dataset)) put(field, drawn);
}

function noteOn(edit) {
  if (notes.has(edit)) return notes.get(edit);
  const note = made("div", { className: "refused", id: `why-${edit.field}` });
  const offer = (textContent, onclick) => note.append(made("button", { type: "button", className: "small", textContent, onclick }));
  const isConflict = typeof edit.now === "string";
  note.append(made("p", { className: "why-not", textContent: edit.refusal }));
  if (isConflict) offer("Use mine", () => send({ ...edit, was: edit.now, isInsisting: true }));
  if (edit.mayRetry) offer("Try again", () => send({ ...edit }));
  if (edit.isText || isConflict) {
    offer(isConflict ? "Keep theirs" : "Discard mine", () => {
      delete held[edit.field];
      keep();
      showUnsaved();
      named(edit.field)[0]?.focus();
    });
  }
  notes.set(edit, note);
  return note;
}

// Text whose field is out of sight, or gone.
function strayFor(edit) {
  const stray = made("div", { className: "message warning stack tight" });
  const text = made("textarea", { readOnly: true, value: edit.value, rows: 2 });
  text.setAttribute("aria-label", `What you typed in ${edit.label}`);
  const title = made("p", { textContent: `“${edit.label}” is not saved. ` });
  title.append(made("a", { href: `?${edit.spot}`, textContent: "Go to it" }));
  stray.append(title, ...(edit.value.trim() ? [text] : []), noteOn(edit));
  return stray;
}

export function showUnsaved() {
  const wanted = Object.values(held).map(noteOn);
  for (const note of root.querySelectorAll(".refused")) if (!wanted.includes(note)) note.remove();
  for (const field of root.querySelectorAll(FIELDS)) {
    fill(field);
    const why = `why-${field.name}`;
    const others = (field.getAttribute("aria-describedby") ?? "").replace(why, "").trim();
    if (field.name in held) field.setAttribute("aria-invalid", "true");
    else field.removeAttribute("aria-invalid");
    if (others || field.name in held) field.setAttribute("aria-describedby", field.name in held ? `${others} ${why}`.trim() : others);
    else field.removeAttribute("aria-describedby");
  }
  const lost = [];
  for (const edit of Object.values(held)) {
    const place = named(edit.field)[0]?.closest(".field");
    if (!place && edit.isText) lost.push(edit);
    else if (!place) delete held[edit.field];
    else if (!place.contains(noteOn(edit))) place.append(noteOn(edit));
  }
  const keys = lost.map((edit) => edit.key).join();
  if (strays.dataset.keys !== keys) strays.replaceChildren(...lost.map(strayFor));
  strays.dataset.keys = keys;
}

export async function redraw(parts) {
  const focused = document.activeElement;
  const isInUse = focused.matches(FIELDS) && (isText(focused) || "browsing" in focused.dataset);
  if (isInUse) {
    focused.setAttribute("hx-morph-skip", "");
    const fresh = isText(focused) && parsed(parts.pane).getElementById(focused.id);
    if (fresh && fresh.defaultValue !== focused.defaultValue) focused.defaultValue = fresh.defaultValue;
  }
  const changed = Object.entries(parts).filter(([id, text]) => drawnLast[id] !== text);
  Object.assign(drawnLast, parts);
  await Promise.all(changed.map(([id, text]) => htmx.swap({ sourceElement: root, target: `#${id}`, swap: "innerMorph", text })));
  focused.removeAttribute("hx-morph-skip");
  // A browser without `moveBefore` drops the focus of what a morph moves.
  if (document.activeElement === document.body && focused.isConnected) focused.focus({ preventScroll: true });
  showUnsaved();
  setUpCroppers();
}

// A picker's search has changed its list, which the next answer must put back even if it says nothing new.
export const forgetThePane = () => delete drawnLast.pane;
