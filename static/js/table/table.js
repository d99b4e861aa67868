// The live table: takes updates from the socket, and sends what its forms submit.
import { openChat, startWith } from "./chat.js";
import { hasDraft, keepDraft } from "../drafts.js";
import { ask } from "../requests.js";
import { forgetStoppedTaps, isOnItsWay, sendTap } from "./taps.js";
import { refreshAttention } from "./attention.js";
import { choose, completeCommand, isUnderMore, refreshTurn, scrollToMore } from "./turn.js";
import { appendLines, reviseLines, watchLog } from "./log.js";
import { fitStages } from "./stage.js";
import { keepConnected } from "./connection.js";

const table = document.getElementById("table");
const popup = document.getElementById("popup");
const url = table.dataset.url;
let last = Number(table.dataset.last);
let panelsAt = last;
let present = [];
let alarm;
let proposal; // of the payout whose choices have a draft
const drafts = new WeakMap(); // how to let go of a pop-up form's draft
const morph = (id, text) =>
  htmx.swap({ sourceElement: table, target: `#${id}`, swap: "innerMorph", text });

function showPresence() {
  for (const person of document.querySelectorAll("[data-user]")) {
    const isHere = present.includes(Number(person.dataset.user));
    person.classList.toggle("here", isHere);
    person.lastElementChild.textContent = isHere ? " is here" : " is away";
  }
}

function keepPayout() {
  const form = document.getElementById("closing");
  const now = form?.elements.proposal?.value;
  if (now && now !== proposal) {
    keepDraft(form);
    setTimeout(() => form.dispatchEvent(new Event("redrawn"))); // once choices.js has put the choices back
  }
  proposal = now;
}

function refresh() {
  keepPayout();
  // Looking is enough: the server applies whatever has fallen due.
  const seconds = Number(document.querySelector("[data-wake]")?.dataset.wake);
  clearTimeout(alarm);
  if (seconds >= 0) alarm = setTimeout(() => catchUp().catch(() => {}), (Math.min(seconds, 86400) + 2) * 1000);
  refreshTurn();
  fitStages();
  table.dispatchEvent(new Event("refreshed"));
  refreshAttention((address) => send(address, new URLSearchParams()).catch(() => {}));
}

// Updates come by socket and in answers, in any order: each line is shown once, and panels never go back.
function show(update) {
  if (update.upto === undefined) return;
  present = update.present ?? present;
  if (update.after > last) return catchUp().catch(() => {});
  const fresh = update.lines.filter(([number]) => number > last);
  last = Math.max(last, update.upto);
  if (update.panels && update.upto >= panelsAt) {
    panelsAt = update.upto;
    for (const [id, html] of Object.entries(update.panels)) {
      // What the reader has open under More stays until the whole of it has come.
      if (isUnderMore() && html.includes(" data-lacks-more>")) catchUp().catch(() => panelsAt === update.upto && morph(id, html).then(refresh));
      else if (document.getElementById(id)) morph(id, html);
    }
    reviseLines(update.revised ?? []);
    refresh();
    if (popup.open && !popup.querySelector("[data-keep]")) fillPopup(popup.dataset.url);
  }
  showPresence();
  appendLines(fresh);
  if (fresh.length) forgetStoppedTaps();
}

async function catchUp() {
  const update = JSON.parse((await ask(`${url}updates/?after=${last}`)).text);
  show(update);
  if (update.more) await catchUp();
}

// What was said of an outage goes with it.
function forgetOutage() {
  for (const each of table.querySelectorAll(".refusal[data-kind=unanswered], .refusal[data-kind='signed out']")) tell(each);
}

function tell(refusal, { message = "", kind = "" } = {}) {
  refusal.textContent = message;
  refusal.dataset.kind = kind;
}

const connection = keepConnected({ address: () => `${url}socket/?after=${last}`, onUpdate: show, onBack: forgetOutage, catchUp });

// Throws as `ask` does, and with the kind "refused" when the table says no.
async function send(address, body) {
  const { status, text } = await ask(address, { body, headers: { "X-Table-After": last } });
  if (status === 409) {
    const answer = JSON.parse(text);
    show(answer.update);
    throw Object.assign(new Error(answer.refusal), { kind: "refused" });
  }
  // What was done comes back by the socket; without one, it must be asked for.
  if (!connection.isLive()) catchUp().catch(() => {});
}

table.addEventListener("submit", async (event) => {
  const [form, button] = [event.target, event.submitter];
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.append(button.name, button.value); // FormData takes no button before Safari 16.4
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const clearChoices = !isOnItsWay(address, body) && completeCommand(body, button);
  if (!clearChoices) return;
  const [region, forgetDraft] = [form.closest(".region"), drafts.get(form)];
  const isInView = () => region !== popup || (popup.open && form.isConnected);
  const aimed = button?.closest(".aims")?.querySelector("p > b")?.textContent.replace(/\.$/, ": ") ?? "";
  const label = aimed + (region === popup ? popup.querySelector("h2") : (button?.querySelector("b") ?? button))?.textContent.trim();
  // The list of what is unanswered is behind a pop-up.
  const onSilence = ({ kind, message }) => region === popup && isInView() && tell(popup.querySelector(".refusal"), { kind, message: `${message} Trying again; it will count once.` });
  for (const each of table.querySelectorAll(".refusal")) tell(each);
  try {
    if (await sendTap({ address, body, label, send, onSilence })) {
      forgetOutage();
      forgetDraft?.();
      clearChoices();
      if (form.dataset.leavesFor) location.replace(form.dataset.leavesFor);
      if (form.dataset.done === "clear") form.reset();
      if (form.dataset.done === "close" && isInView()) {
        popup.close();
        choose(undefined);
      }
    }
  } catch (error) {
    tell((isInView() ? region : table).querySelector(".refusal"), error);
  }
  refreshTurn();
});

async function fillPopup(address) {
  try {
    const { text } = await ask(address);
    if (popup.dataset.url === address) await morph("popup-body", text);
  } catch (error) {
    if (popup.dataset.url === address) tell(popup.querySelector(".refusal"), error);
  }
}

// A move's push leaves out the options under More.
table.addEventListener("aimed", async () => {
  if (!table.querySelector("[data-lacks-more][aria-expanded=true]")) return;
  try {
    await catchUp();
    scrollToMore();
  } catch (error) {
    tell(table.querySelector(".dock .refusal"), error);
  }
});

// On the whole page, since the masthead has a pop-up's link too.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-popup]");
  const command = event.target.closest("[data-insert]")?.dataset.insert;
  if (command || event.target.closest("[data-close]")) popup.close();
  if (command) startWith(command);
  if (!link || event.defaultPrevented) return;
  event.preventDefault();
  popup.dataset.url = link.href;
  tell(popup.querySelector(".refusal"));
  document.getElementById("popup-body").replaceChildren();
  await fillPopup(link.href);
  const drafted = [...popup.querySelectorAll("form")].find(hasDraft);
  if (drafted) drafts.set(drafted, keepDraft(drafted));
  if (!popup.open) popup.showModal();
});

openChat(send);
watchLog(url);
refresh();
