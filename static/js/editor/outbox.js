// Sends the editor's edits in order, one at a time, until each is answered. It keeps them through a reload.
// An edit is a field's `value` with what it `was`, or a button's `do`. A `go` only asks to see another spot.
import { ask, newKey } from "../requests.js";
import { store } from "../store.js";
import { keptUpload } from "../uploads.js";

const PAUSE = 500; // in typing, before it is sent
const SLOW = 4000;
const RETRIES = [1000, 2000, 5000];
const UPLOADING = 180000;
const SENT = ["key", "subject", "field", "value", "was", "do"];

const root = document.getElementById("editor");
const kept = store(sessionStorage, `editor ${document.body.dataset.reader} ${location.pathname}`);
const files = new Map(); // by their edits' keys
const keptFile = (edit) => keptUpload({ form: document.createElement("form"), name: edit.key });

// `held` are the edits that were refused, by field. They stay until their author mends or drops them.
export const { waiting, held } = kept.get() ?? { waiting: [], held: {} };
export const page = { spot: root.dataset.spot, board: root.dataset.board, answered: null, reported: null }; // the last two are the page's to set
let isBusy = false;
let failures = 0;
let timer;

export function keep() {
  kept.set(waiting.length || Object.keys(held).length ? { waiting, held } : null);
  page.reported(waiting.some((edit) => !edit.go) ? "saving" : "idle");
}

export function send(edit, { isTyping = false, file = null } = {}) {
  const last = waiting.at(-1);
  // A refused pick or tick has gone back to what is saved, so there is nothing of it to keep.
  for (const each of Object.values(held)) if (!each.isText && !edit.isQuiet) delete held[each.field];
  if (edit.field) {
    // Until the server takes one of them, each edit of a field starts from what the first did.
    const earlier = waiting.find((each) => each.field === edit.field) ?? held[edit.field];
    if (earlier && !edit.isInsisting) edit.was = earlier.was;
    if (isTyping && last?.field === edit.field && !last.address) waiting.pop();
  }
  if (edit.go && last?.go && !last.address) waiting.pop();
  edit.key = newKey();
  if (file) {
    files.set(edit.key, file);
    keptFile(edit).set("file", file);
  }
  waiting.push({ ...edit, hasFile: Boolean(file) });
  keep();
  clearTimeout(timer);
  timer = setTimeout(flush, isTyping ? PAUSE : 0);
}

async function bodyOf(edit) {
  const body = new FormData();
  for (const name of SENT) if (name in edit) body.set(name, edit[name]);
  for (const [name, value] of Object.entries(edit.crop ?? {})) body.set(name, value);
  if (edit.hasFile) body.set(edit.field, files.get(edit.key) ?? (await keptFile(edit).get("file")) ?? "");
  return body;
}

async function answerTo(edit) {
  // Undo means the latest edit, which may have been waiting ahead of it.
  if (edit.do === "undo" && !edit.address) edit.value = document.getElementById("undo-button").value;
  // The same request again counts once, so its address is fixed when it is first sent.
  edit.address ??= `${root.dataset.changes}?${edit.go ?? page.spot}`;
  keep();
  const body = edit.go ? undefined : await bodyOf(edit);
  const { status, text } = await ask(edit.address, { body, headers: { "X-Board": page.board }, ...(edit.hasFile && { patience: UPLOADING }) });
  const answer = JSON.parse(status === 204 ? (await ask(edit.address)).text : text);
  if (answer.busy) throw Object.assign(new Error(answer.busy), { kind: "unanswered" });
  return answer;
}

function settle(edit, answer) {
  waiting.shift();
  if (edit.hasFile) keptFile(edit).set("file", null);
  files.delete(edit.key);
  if (!edit.field) return;
  if (answer.refusal) {
    held[edit.field] = { ...edit, address: undefined, refusal: answer.refusal, now: answer.now, mayRetry: !answer.parts && !edit.hasFile };
    return;
  }
  delete held[edit.field];
  for (const later of waiting) if (later.field === edit.field && !edit.isAnAct) later.was = edit.value;
}

export async function flush() {
  clearTimeout(timer);
  const [edit] = waiting;
  if (isBusy || !edit) return;
  isBusy = true;
  const slow = setTimeout(page.reported, SLOW, "stalled", "The server is slow to answer.");
  let answer;
  try {
    answer = await answerTo(edit);
  } catch (error) {
    if (error.kind === "unanswered" || error.kind === "signed out") {
      page.reported("stalled", error.message);
      isBusy = false;
      timer = setTimeout(flush, RETRIES[failures++] ?? RETRIES.at(-1));
      return;
    }
    answer = { refusal: error.message };
  } finally {
    clearTimeout(slow);
  }
  failures = 0;
  settle(edit, answer);
  if (answer.parts) Object.assign(page, { spot: answer.spot, board: answer.board });
  try {
    await page.answered(edit, answer);
  } finally {
    isBusy = false;
    keep();
    timer = setTimeout(flush, waiting.length === 1 && waiting[0].isText ? PAUSE : 0);
  }
}

addEventListener("online", flush);
