// A form whose preview follows what is typed: the builders and the editor. The editor's buttons also redraw its fields.
// Nothing that the server sends back replaces what has been typed since, and no error page is ever shown in it.
import { ask, parsed } from "./requests.js";

const form = document.querySelector("form[data-live]");
const [preview, parts, trouble] = ["[data-preview]", "[data-parts]", "[data-trouble]"].map((part) => form.querySelector(part));
// Sent as the form's own button sends it, since URL-encoding would make a long profile half as long again.
function typed() {
  const body = new FormData(form);
  for (const picker of form.querySelectorAll("[type=file]")) body.delete(picker.name);
  return body;
}

let steps = []; // "add", "remove" or "swap" and a path, as the fields are named now
let isRedrawDue = false;
let isBusy = false;
let timer;

// A field's name has its row's number, which falls when a row before it is removed.
function renamed(name) {
  const path = name.split(".");
  const removed = steps.filter((step) => step.startsWith("remove ")).map((step) => step.slice("remove ".length).split("."));
  if (removed.some((row) => row.every((each, depth) => each === path[depth]))) return null;
  const isBefore = (depth) => (row) => row.length === depth + 1 && row.slice(0, -1).every((each, n) => each === path[n]) && Number(row[depth]) < Number(path[depth]);
  return path.map((each, depth) => (/^\d+$/.test(each) ? each - removed.filter(isBefore(depth)).length : each)).join(".");
}

function redraw(page) {
  const focused = parts.querySelector("[name]:focus");
  const { selectionStart, selectionEnd } = focused ?? {};
  const isButton = focused?.matches("button");
  const name = focused && renamed(isButton ? focused.value.split(" ")[1] : focused.name);
  parts.innerHTML = page.querySelector("[data-parts]").innerHTML;
  parts.dataset.grown = "";
  if (focused) {
    const same = [...parts.querySelectorAll("[name]")].find((each) => (isButton ? each.value === `${focused.value.split(" ")[0]} ${name}` : each.name === name));
    (same ?? parts).focus({ preventScroll: true });
    if (typeof selectionStart === "number") same?.setSelectionRange?.(selectionStart, selectionEnd);
  }
  steps = [];
  isRedrawDue = false;
  form.dispatchEvent(new Event("redrawn"));
}

async function update() {
  clearTimeout(timer);
  if (isBusy) return;
  const asked = () => `${new URLSearchParams(typed())} ${steps} ${isRedrawDue}`;
  const [body, sent] = [typed(), asked()];
  body.set("preview", "1");
  for (const step of steps) body.append("step", step);
  isBusy = true;
  if (parts) parts.ariaBusy = isRedrawDue;
  try {
    const page = parsed((await ask(form.getAttribute("action") ?? location.href, { body, headers: { "HX-Request": "true" } })).text);
    htmx.swap({ sourceElement: preview, target: preview, swap: "innerMorph", text: (page.querySelector("[data-preview]") ?? page.body).innerHTML });
    trouble.hidden = true;
    if (asked() !== sent) timer = setTimeout(update, 0);
    else if (isRedrawDue) redraw(page);
  } catch (error) {
    trouble.textContent = `${error.message} What you typed is still here.`;
    trouble.hidden = false;
    // A button that failed is pressed again by whoever still wants it. The preview catches up by itself.
    steps = [];
    if (error.kind !== "failed") timer = setTimeout(update, 3000);
  } finally {
    isBusy = false;
    if (parts) parts.ariaBusy = steps.length > 0;
  }
}

function updateSoon() {
  clearTimeout(timer);
  timer = setTimeout(update, 100);
}

form.addEventListener("input", updateSoon);
form.addEventListener("restored", updateSoon);
// Some of the editor's choices change which fields it has.
form.addEventListener("change", ({ target }) => {
  if (!("reshapes" in target.dataset)) return;
  isRedrawDue = true;
  update();
});
form.addEventListener("submit", (event) => {
  if (event.submitter?.name !== "step") return;
  event.preventDefault();
  if (event.submitter.value && !steps.includes(event.submitter.value)) steps.push(event.submitter.value);
  isRedrawDue = true;
  update();
});
// A draft, or the browser itself, may have filled the form before this ran.
addEventListener("pageshow", updateSoon);
