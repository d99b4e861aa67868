// The adventure editor: turns typing and taps into edits, and shows what the server answers.
import { centre } from "../map.js";
import { goOnFrom, listen, typeOut } from "./ahead.js";
import { drawnIn, FIELDS, forgetThePane, isText, redraw, showUnsaved, valueOf } from "./fields.js";
import { flush, held, keep, page, send, waiting } from "./outbox.js";
import { judge, point } from "./verdict.js";

const NEWS_STAYS = 8000;
const [root, pane, saved, trouble, news] = ["editor", "pane", "saved", "trouble", "news"].map((id) => document.getElementById(id));
const spotOf = (query) => Object.fromEntries(new URLSearchParams(query));
const isInView = (part, box) => {
  const { top, bottom, left, right } = part.getBoundingClientRect();
  return top >= box.top && bottom <= box.bottom && left >= box.left && right <= box.right;
};
let shown = spotOf(page.spot);
let leaving = null; // a link that waits for the last edit to be saved
let isKeyDown = false;
let newsTimer;

function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

page.reported = (state, why) => {
  if (state === "stalled") say(trouble, `${why} Nothing is lost: what you did is kept here, and will be sent again.`);
  const isRefused = Object.keys(held).length > 0;
  const isStalled = waiting.length > 0 && trouble.textContent;
  if (isStalled) say(saved, "Not saved");
  else say(saved, state === "saving" ? "Saving…" : isRefused ? "Not saved" : "Saved");
  saved.className = isStalled || (isRefused && state !== "saving") ? "why-not" : "";
  root.dataset.waiting = waiting.length;
  if (leaving && !waiting.length) {
    const link = leaving;
    leaving = null;
    link.click();
  }
};

function bringIntoView(focus) {
  const [before, now] = [shown, (shown = spotOf(page.spot))];
  const chosen = root.querySelector(".map-room.chosen, .map-door.chosen");
  const view = chosen?.closest(".map-view");
  const hasMoved = ["room", "floor", "view", "door"].some((name) => now[name] !== before[name]);
  if (chosen && hasMoved && !isInView(chosen, shrunk(view.getBoundingClientRect()))) centre(chosen);
  const scene = root.querySelector(".scenes [aria-current]");
  if (scene && hasMoved) scene.closest("ol").scrollBy(0, scene.getBoundingClientRect().top - scene.closest("ol").getBoundingClientRect().top - 90);
  const opened = pane.querySelector(".leaves > .open");
  const hasOpened = opened && ["thing", "door", "person", "token"].some((name) => now[name] && now[name] !== before[name]);
  const field = focus === "opened" ? opened?.querySelector("a") : document.getElementById(focus);
  if (now.moving && !before.moving) {
    chosen?.focus({ preventScroll: true });
    document.getElementById("board").scrollIntoView({ block: "nearest" });
  } else if (hasOpened) {
    opened.scrollIntoView({ block: opened.offsetHeight > innerHeight * 0.7 ? "start" : "nearest" });
  } else if (now.room !== before.room && pane.getBoundingClientRect().top < 0) {
    pane.scrollIntoView({ block: "start" });
  } else if (now.room !== before.room && pane.getBoundingClientRect().top > innerHeight * 0.7) {
    document.getElementById("board").scrollIntoView({ block: "start" }); // on a phone, to show the room under it
  }
  if (field) {
    field.focus();
    if (field.matches("input")) field.select();
  } else if (document.activeElement === document.body) {
    (opened?.querySelector("a") ?? pane).focus({ preventScroll: true });
  }
}

// So that the squares around the chosen room are in view too.
const shrunk = ({ top, bottom, left, right }) => ({ top: top + 50, bottom: bottom - 50, left: left + 60, right: right - 60 });

page.answered = async (edit, answer) => {
  say(trouble, "");
  if (answer.parts) {
    await redraw(answer.parts);
    history.replaceState(null, "", `?${page.spot}`);
    // Someone who has gone on typing keeps their place.
    if (!edit.isText && !edit.isQuiet) bringIntoView(waiting.some((each) => each.isText) ? "" : answer.focus);
    point();
    judge(answer.version);
  } else {
    showUnsaved();
  }
  if (edit.do && !waiting.some((each) => each.do)) typeOut();
  if (edit.isQuiet) return;
  say(news, answer.refusal ?? answer.news);
  clearTimeout(newsTimer);
  if (!answer.refusal) newsTimer = setTimeout(say, NEWS_STAYS, news, "");
  news.className = answer.refusal ? (edit.field ? "unseen" : "why-not") : "";
};

function go(where) {
  const spot = new URLSearchParams({ view: spotOf(page.spot).view ?? "", ...where });
  send({ go: String(spot) });
}

function editOf(field) {
  const label = (field.labels?.[0] ?? field).textContent.trim();
  const { subject } = field.closest("[data-subject]").dataset;
  // A list such as "Add a foe…" holds no value of its own.
  const isAnAct = field.matches("select") && field.options[0].text.endsWith("…");
  return { subject, field: field.name, value: valueOf(field), was: drawnIn(field), isText: isText(field), isAnAct, label, spot: page.spot };
}

function choose(field) {
  delete field.dataset.browsing;
  const [file] = field.files ?? [];
  if ((field.type === "file" && !file) || (editOf(field).isAnAct && !field.value)) return;
  field.closest("[data-picker]")?.removeAttribute("hx-morph-skip");
  forgetThePane();
  send(editOf(field), { file });
}

root.addEventListener("input", ({ target }) => {
  if (!target.matches(FIELDS) || !isText(target)) return;
  delete target.dataset.sample;
  send(editOf(target), { isTyping: true });
});

root.addEventListener("change", ({ target }) => {
  if (!target.matches(FIELDS)) return;
  if (isText(target)) flush();
  // An arrow key on a shut list changes it at each step. It is chosen by Enter, or by leaving it.
  else if (isKeyDown && target.matches("select")) target.dataset.browsing = "";
  else choose(target);
});

root.addEventListener("focusout", ({ target }) => {
  if ("browsing" in target.dataset) choose(target);
});

root.addEventListener("focusin", ({ target }) => {
  if ("sample" in target.dataset) setTimeout(() => target.value === target.defaultValue && target.select());
});

root.addEventListener("keydown", (event) => {
  const { target, key } = event;
  isKeyDown = key !== "Enter" && key !== "Tab";
  setTimeout(() => (isKeyDown = false));
  if (key !== "Enter" || event.isComposing || !target.matches(FIELDS)) return;
  if ("browsing" in target.dataset) {
    event.preventDefault();
    choose(target);
  } else if (target.type === "text") {
    event.preventDefault();
    goOnFrom(target);
  }
});

root.addEventListener("submit", (event) => {
  event.preventDefault();
  const input = event.target.querySelector("[type=file]");
  if (!input.files.length) return input.click();
  const crop = Object.fromEntries([...event.target.querySelectorAll("[type=range]")].map((slider) => [slider.name, slider.value]));
  send({ ...editOf(input), crop }, { file: input.files[0] });
});

root.addEventListener("click", (event) => {
  const target = event.target.closest("[data-do], [data-room], [data-door], a[href]");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const { room, door, value = target.value } = target.dataset;
  if (target.dataset.do) {
    const edit = { subject: target.closest("[data-subject]")?.dataset.subject ?? "", do: target.dataset.do, value };
    // A second tap while the first waits is impatience, and no second edit.
    const isTwin = (each) => Object.keys(edit).every((name) => each[name] === edit[name]);
    if (edit.do === "undo" || !waiting.some(isTwin)) send(edit);
    listen();
  } else if (room) {
    go({ room });
  } else if (door) {
    go({ room: shown.room, door });
  } else if (target.getAttribute("href").startsWith("?")) {
    event.preventDefault();
    go(spotOf(target.search));
  } else if (waiting.length) {
    event.preventDefault();
    leaving = target;
    flush();
  }
});

addEventListener("beforeunload", (event) => {
  if (waiting.some((edit) => !edit.go)) event.preventDefault();
});

// Another tab, or the table, may have changed the adventure meanwhile.
function catchUp() {
  if (waiting.length || document.hidden) flush();
  else send({ go: page.spot, isQuiet: true });
}
document.addEventListener("visibilitychange", catchUp);
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());

centre(root.querySelector(".map-room.chosen, .map-door.chosen"));
document.getElementById(root.dataset.focus)?.focus();
showUnsaved();
keep();
flush();
judge(Number(root.dataset.version));
