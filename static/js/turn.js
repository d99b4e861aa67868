// Two taps: an action, then a target. What is legal was decided by the server; this only shows it.
import { store } from "./store.js";

const table = document.getElementById("table");
const sound = document.getElementById("sound");
const title = document.title;
const wantsSound = store(localStorage, "chime");
const endsTurn = { foe: store(localStorage, "foes end turn"), hero: store(localStorage, "heroes end turn") };
let chosen = null; // { moment, option }: a choice is dropped once its fighter has moved on
let wasMine = Boolean(document.querySelector("[data-mine]"));

const turnForm = () => document.getElementById("turn");
const momentOf = (form) => `${form.dataset.actor} ${form.elements.version.value}`;
const openAims = () => table.querySelector(".aims:not([hidden])");
const aimAt = (card) =>
  [...(openAims()?.querySelectorAll(".aim") ?? [])].find((aim) => aim.dataset.fighters.split(" ").includes(card.id.slice("fighter-".length)));

function chime() {
  const audio = new AudioContext();
  [587, 880].forEach((frequency, n) => {
    const start = audio.currentTime + n * 0.14;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
  setTimeout(() => audio.close(), 1000);
}

// Puts back what the reader had chosen, after each redraw.
export function refreshTurn() {
  const form = turnForm();
  if (!form || chosen?.moment !== momentOf(form)) chosen = null;
  if (form) {
    for (const option of form.querySelectorAll("[data-option]")) option.ariaPressed = option.dataset.option === chosen?.option;
    for (const aims of form.querySelectorAll(".aims")) aims.hidden = aims.id !== `aims-${chosen?.option}`;
    form.classList.toggle("aiming", Boolean(chosen));
    form.elements.unaim.hidden = !chosen;
    form.elements["and-end"].checked = endsTurn[form.dataset.role].get() ?? form.dataset.role === "foe";
  }
  for (const card of table.querySelectorAll(".fighter")) card.classList.toggle("in-reach", Boolean(aimAt(card)));

  const isMine = Boolean(document.querySelector("[data-mine]"));
  document.title = isMine ? `▶ Your turn · ${title}` : title;
  if (isMine && !wasMine && wantsSound.get()) chime();
  wasMine = isMine;
  sound.ariaPressed = Boolean(wantsSound.get());
}

export function withTurnEnd(body, button) {
  if (button?.closest("[data-completes]") && turnForm().elements["and-end"].checked) {
    body.set("command", JSON.stringify({ ...JSON.parse(button.value), end_turn: true }));
  }
  return body;
}

function choose(option) {
  const before = chosen?.option;
  chosen = option && option !== before ? { moment: momentOf(turnForm()), option } : null;
  refreshTurn();
  (chosen ? openAims().querySelector(".aim") : document.getElementById(`option-${before}`))?.focus({ preventScroll: true });
}

table.addEventListener("click", (event) => {
  const option = event.target.closest("[data-option], #unaim");
  const card = event.target.closest(".in-reach");
  if (option) {
    choose(option.dataset.option);
  } else if (card) {
    event.preventDefault();
    turnForm().requestSubmit(aimAt(card));
  }
});
table.addEventListener("keydown", (event) => event.key === "Escape" && chosen && choose(null));
table.addEventListener("change", (event) => {
  if (event.target.id === "and-end") endsTurn[turnForm().dataset.role].set(event.target.checked);
});
sound.addEventListener("click", () => {
  wantsSound.set(!wantsSound.get());
  if (wantsSound.get()) chime();
  refreshTurn();
});
