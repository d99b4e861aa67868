// The chat box. Each message waits its turn under its own key, and is tried until the server has answered it.
// Two messages are never joined: the second may be public where the first was a whisper.
import { keepDraft } from "../drafts.js";
import { newKey } from "../requests.js";
import { store } from "../store.js";

const chat = document.getElementById("chat");
const list = document.getElementById("outbox");
const refusal = chat.parentElement.querySelector(".refusal");
const box = chat.elements.text;
const kept = store(sessionStorage, `outbox ${document.body.dataset.reader} ${chat.getAttribute("action")}`);
// Each has its `text` and `key`, and its `trouble` while it has not gone. One that `isHeld` is not tried again.
let outbox = kept.get() ?? [];
let isSending = false;
let send;

function write(text, into = box) {
  into.value = text;
  into.dispatchEvent(new Event("input", { bubbles: true }));
}

// Back into the box. Whatever is there takes its place in the list.
function edit(message) {
  outbox = outbox.filter((each) => each !== message);
  if (box.value.trim()) outbox.push({ text: box.value, key: newKey(), trouble: "Not sent yet.", isHeld: true });
  write(message.text);
  box.focus();
}

function row(message) {
  const made = (tag, textContent, more = {}) => Object.assign(document.createElement(tag), { textContent, ...more });
  const button = (words, act) => made("button", words, { type: "button", className: "small", onclick: () => (act(), show()) });
  const item = made("li", "");
  item.append(made("q", message.text), made("small", message.trouble ?? "Waits its turn.", { className: "why-not" }));
  if (message.isHeld) item.append(button("Edit", () => edit(message)), button("Discard", () => (outbox = outbox.filter((each) => each !== message))));
  return item;
}

function show() {
  kept.set(outbox.length ? outbox : null);
  // A message that simply goes is not worth a flicker.
  const isStuck = outbox.some((message) => message.trouble && !message.isHeld);
  list.replaceChildren(...outbox.filter((message) => isStuck || message.isHeld).map(row));
}

async function sendAll() {
  if (isSending) return;
  isSending = true;
  for (let message; (message = outbox.find((each) => !each.isHeld)); show()) {
    const slow = setTimeout(() => ((message.trouble ??= "Sending…"), show()), 1500);
    try {
      await send(chat.getAttribute("action"), new URLSearchParams({ text: message.text, key: message.key })).finally(() => clearTimeout(slow));
      outbox = outbox.filter((each) => each !== message);
    } catch (error) {
      message.isHeld = !["unanswered", "signed out"].includes(error.kind);
      message.trouble = message.isHeld ? `Not sent. ${error.message}` : `${error.message} This will be sent once it can be.`;
      if (message.isHeld && !box.value.trim()) {
        edit(message);
        refusal.textContent = error.message;
      } else if (!message.isHeld) {
        show();
        await new Promise((resolve) => setTimeout(resolve, 2000));
      }
    }
  }
  isSending = false;
}

// From the chat box, or from another that speaks into the log.
function say(from = box) {
  if (!from.value.trim()) return;
  outbox.push({ text: from.value, key: newKey() });
  refusal.textContent = "";
  write("", from);
  show();
  sendAll();
}

export function startWith(command) {
  // One face takes the place of another.
  const voices = [...document.querySelectorAll("#voices [data-insert]")].map((face) => face.dataset.insert);
  const before = (voices.includes(command) && voices.find((each) => box.value.startsWith(each))) || "";
  write(command + box.value.slice(before.length));
  box.focus();
}

export function openChat(sender) {
  send = sender;
  keepDraft(chat);
  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-says]")) return;
    event.preventDefault();
    event.stopPropagation();
    say(event.target.elements.text);
  }, { capture: true });
  // Nothing near the box may take its focus: a phone's keyboard would close, and the thing move from under the finger.
  chat.parentElement.addEventListener("mousedown", (event) => {
    if (document.activeElement === box && event.target.closest("a, button, summary")) event.preventDefault();
  });
  box.addEventListener("keydown", (event) => {
    // Safari ends a composition before the Enter that confirms it, and then only the code tells.
    const isComposing = event.isComposing || event.keyCode === 229;
    if (event.key === "Enter" && !event.shiftKey && !isComposing) {
      event.preventDefault();
      say();
    }
  });
  show();
  sendAll();
}
