// The live table: takes updates from the socket, and sends what its forms submit.
import { refreshAttention } from "./attention.js";
import { choose, commandSent, completeCommand, refreshTurn } from "./turn.js";
import "./grid.js";
import { appendLines, reviseLines, watchLog } from "./log.js";
import { keepConnected } from "./connection.js";
import { store } from "./store.js";

const table = document.getElementById("table");
const popup = document.getElementById("popup");
const actions = document.getElementById("actions");
const chat = document.getElementById("chat");
const url = table.dataset.url;
let last = Number(table.dataset.last);
let panelsAt = last;
let present = [];
let alarm;
const FAILURES = { 400: "That is too long to send.", 429: "That is more than the site takes in a minute. Wait a little, and try again." };
const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("_");

const morph = (id, text) =>
  htmx.swap({ sourceElement: table, target: `#${id}`, swap: "innerMorph", text });

function showPresence() {
  for (const person of document.querySelectorAll("[data-user]")) {
    const isHere = present.includes(Number(person.dataset.user));
    person.classList.toggle("here", isHere);
    person.lastElementChild.textContent = isHere ? " is here" : " is away";
  }
}

function refresh() {
  // Looking is enough: the server applies whatever has fallen due.
  const seconds = Number(document.querySelector("[data-wake]")?.dataset.wake);
  clearTimeout(alarm);
  if (seconds >= 0) alarm = setTimeout(() => catchUp().catch(() => {}), (Math.min(seconds, 86400) + 2) * 1000);
  refreshTurn();
  refreshAttention((address) => send(address).then(heard).catch(() => {}));
}

// Updates come by socket and in answers, in any order: each line is shown once, and panels never go back.
function show(update) {
  if (update.upto === undefined) return;
  present = update.present ?? present;
  if (update.after > last) return catchUp();
  const fresh = update.lines.filter(([number]) => number > last);
  last = Math.max(last, update.upto);
  if (update.panels && update.upto >= panelsAt) {
    panelsAt = update.upto;
    for (const [id, html] of Object.entries(update.panels)) if (document.getElementById(id)) morph(id, html);
    // Whoever has the next move gets their actions a moment after the rest.
    actions.ariaBusy = !("actions" in update.panels);
    reviseLines(update.revised ?? []);
    if ("actions" in update.panels) refresh();
    if ("stage" in update.panels && popup.open && !popup.querySelector("[data-keep]")) fillPopup(popup.dataset.url);
  }
  showPresence();
  appendLines(fresh);
}

// Resolves to false once this table is no longer ours to see.
async function catchUp() {
  const response = await fetch(`${url}updates/?after=${last}`, { signal: AbortSignal.timeout(10000) });
  if (response.redirected || response.status === 404) return false;
  const update = await response.json();
  show(update);
  return update.more ? catchUp() : true;
}

const connection = keepConnected({ address: () => `${url}socket/?after=${last}`, onUpdate: show, catchUp });

const send = (address, body) =>
  fetch(address, {
    method: "POST",
    body,
    // The cookie first: signing in again in another tab changes the token.
    headers: { "X-CSRFToken": document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] ?? table.dataset.csrf, "X-Table-After": last },
    signal: AbortSignal.timeout(15000),
  });

// What was done comes back by the socket; without one, it must be asked for.
const heard = () => connection.isLive() || catchUp().catch(() => {});

async function post(form, body, button) {
  const refusal = form.closest(".region").querySelector(".refusal");
  for (const each of table.querySelectorAll(".refusal")) each.textContent = "";
  try {
    const response = await send(button?.getAttribute("formaction") ?? form.getAttribute("action"), body);
    if (response.status === 204) {
      heard();
      return true;
    }
    if (response.status === 409) {
      const answer = await response.json();
      show(answer.update);
      refusal.textContent = answer.refusal;
    } else if (response.redirected || response.status === 403 || response.status === 404) {
      refusal.textContent = "You are signed out, or no longer seated here. Reload the page.";
    } else {
      refusal.textContent = FAILURES[response.status] ?? "The server could not do that. Try again.";
    }
  } catch {
    refusal.textContent = "The server did not answer. Try again when the table is live; nothing will count twice.";
  }
  return false;
}

const sending = new Set();
// What went unanswered keeps its key, so that trying it again cannot do it twice.
let unanswered = {};
table.addEventListener("submit", async (event) => {
  const form = event.target;
  event.preventDefault();
  if (form === chat) return say();
  const body = new URLSearchParams(new FormData(form, event.submitter));
  const address = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  if (sending.has(address) || !completeCommand(body, event.submitter)) return;
  sending.add(address);
  const what = `${address} ${body}`;
  const key = unanswered.what === what ? unanswered.key : newKey();
  body.set("key", key);
  const done = await post(form, body, event.submitter);
  unanswered = done ? {} : { what, key };
  if (done && form.dataset.done === "close") {
    popup.close();
    choose(undefined);
  }
  if (done && form.dataset.done === "clear") form.reset();
  if (done) commandSent();
  sending.delete(address);
  if (actions.ariaBusy !== "true") refreshTurn(); // or the old buttons would flash back before the new
});

// Messages go one at a time, so they arrive in order. One that fails keeps its key, so a retry cannot repeat it.
const box = chat.elements.text;
const draft = store(sessionStorage, `draft ${url}`);
let failed = {};
let queue = Promise.resolve();
box.value = draft.get() ?? "";
box.addEventListener("input", () => draft.set(box.value));
// Nothing near the box may take its focus: a phone's keyboard would close, and the thing move from under the finger.
chat.parentElement.addEventListener("mousedown", (event) => {
  if (document.activeElement === box && event.target.closest("a, button, summary")) event.preventDefault();
});
box.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    say();
  }
});

function say() {
  const text = box.value;
  if (!text.trim()) return;
  const key = failed.text === text ? failed.key : newKey();
  box.value = "";
  queue = queue.then(async () => {
    const sent = await post(chat, new URLSearchParams({ text, key }));
    failed = sent ? {} : { text, key };
    if (!sent) box.value = box.value ? `${text}\n${box.value}` : text;
    draft.set(box.value);
  });
}

async function fillPopup(address) {
  const response = await fetch(address).catch(() => null);
  if (popup.dataset.url !== address) return;
  if (response?.ok && !response.redirected) morph("popup-body", await response.text());
  else popup.querySelector(".refusal").textContent = "That is no longer there, or the server did not answer.";
}

// A move's push leaves out the odds under More.
table.addEventListener("aimed", () => table.querySelector("[data-lacks-odds][aria-expanded=true]") && catchUp().catch(() => {}));

table.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-popup]");
  const command = event.target.closest("[data-insert]")?.dataset.insert;
  if (command || event.target.closest("[data-close]")) popup.close();
  if (command) {
    box.value = command + box.value;
    box.focus();
  }
  if (!link || event.defaultPrevented) return;
  event.preventDefault();
  popup.dataset.url = link.href;
  popup.querySelector(".refusal").textContent = "";
  document.getElementById("popup-body").replaceChildren();
  await fillPopup(link.href);
  if (!popup.open) popup.showModal();
});

watchLog(url);
refresh();
