// Two taps: an action, then a target. What is legal was decided by the server; this only shows it.
import "./choices.js";
import { store } from "./store.js";

const table = document.getElementById("table");
const endsTurn = { foe: store(localStorage, "foes end turn"), hero: store(localStorage, "heroes end turn") };
// What the reader has opened or chosen. It is dropped once the battle has moved on.
let chosen = { version: null };
let byKeyboard = false;
let typed = []; // the fields that went into the last command

const turnForm = () => document.getElementById("turn");
const openAims = () => table.querySelector(".aims:not([hidden])");
const aimAt = (card) =>
  [...(openAims()?.querySelectorAll(".aim") ?? [])].find((aim) => aim.dataset.fighters.split(" ").includes(card.id.slice("fighter-".length)));

export const isUnderMore = () => Boolean(chosen.more || table.querySelector("#more ~ [aria-pressed=true]"));

export function scrollToMore() {
  table.querySelector(".dock").scrollTop = chosen.more ? turnForm().elements.more.offsetTop - 8 : 0;
}

// Puts back what the reader had chosen, after each redraw.
export function refreshTurn() {
  const form = turnForm();
  const version = form?.elements.version.value;
  // Someone else's move leaves my choice, as long as it is still on offer.
  if (!document.getElementById(`aims-${chosen.option}`)) chosen = { more: chosen.version === version && chosen.more };
  chosen.version = version;
  chosen.picked ??= [];
  if (form) {
    for (const option of form.querySelectorAll("[data-option]")) option.ariaPressed = option.dataset.option === chosen.option;
    for (const aims of form.querySelectorAll(".aims")) aims.hidden = aims.id !== `aims-${chosen.option}`;
    if (openAims()?.dataset.pick > 1) {
      chosen.picked = chosen.picked.filter((id) => openAims().querySelector(`[data-fighters="${id}"]`));
      for (const aim of openAims().querySelectorAll(".aim")) aim.ariaPressed = chosen.picked.includes(aim.dataset.fighters);
      openAims().querySelector("[data-picked]").hidden = !chosen.picked.length;
    }
    form.classList.toggle("aiming", Boolean(chosen.option));
    form.elements.unaim.hidden = !chosen.option;
    if (form.elements.more) form.elements.more.ariaExpanded = Boolean(chosen.more);
    const andEnd = form.elements["and-end"];
    if (andEnd) andEnd.checked = endsTurn[form.dataset.role].get() ?? form.dataset.role === "foe";
    // A keyboard player's button has just been redrawn away. Nobody else's focus is touched.
    const focused = document.activeElement;
    const isLost = focused === document.body || focused.id === "actions" || focused.disabled || !focused.checkVisibility();
    if (byKeyboard && isLost && "mine" in form.dataset) {
      [...form.querySelectorAll(".option:enabled, .answer, #end-turn")].find((each) => each.offsetParent)?.focus({ preventScroll: true });
    }
  }
  for (const card of table.querySelectorAll(".fighter")) {
    const aim = aimAt(card);
    card.classList.toggle("in-reach", Boolean(aim));
    card.classList.toggle("picked", aim?.getAttribute("aria-pressed") === "true");
    card.dataset.odds = aim?.querySelector("small").textContent.match(/[<>]?\d+%( hit)?/)?.[0] ?? "";
  }
  table.dispatchEvent(new Event("aimed"));
}

// Fills in what the reader's choices add to the command on a button. False while more targets are to be picked.
export function completeCommand(body, button) {
  const aims = button?.closest(".aims");
  if (!aims) return true;
  const command = JSON.parse(aims.querySelector(".aim").value);
  if (aims.dataset.pick > 1) {
    const id = button.dataset.fighters;
    if (id) chosen.picked = chosen.picked.includes(id) ? chosen.picked.filter((each) => each !== id) : [...chosen.picked, id];
    if (id && chosen.picked.length < aims.dataset.pick) {
      refreshTurn();
      return false;
    }
    command.at = chosen.picked;
  } else {
    Object.assign(command, JSON.parse(button.value));
  }
  typed = [...turnForm().querySelectorAll("[data-into]")].filter((input) => (input.closest(".aims") ? aims.contains(input) : "completes" in aims.dataset));
  for (const input of typed) {
    if ("needed" in input.dataset && !input.value.trim()) {
      table.querySelector(".dock .refusal").textContent = `${input.ariaLabel}: a few words will do.`;
      input.focus();
      return false;
    }
    command[input.dataset.into] = input.type !== "checkbox" ? input.value : input.checked ? JSON.parse(input.value) : [];
  }
  if ("completes" in aims.dataset && turnForm().elements["and-end"]?.checked) command.end_turn = true;
  body.set("command", JSON.stringify(command));
  chosen = {};
  return true;
}

export function commandSent() {
  for (const input of typed.splice(0)) {
    if (input.type === "checkbox") input.checked = false;
    else input.value = "";
  }
}

export function choose(option, { keepFocus } = {}) {
  table.querySelector(".dock .refusal").textContent = "";
  const before = chosen.option;
  chosen = { version: chosen.version, more: chosen.more, option: option === before ? undefined : option };
  refreshTurn();
  if (keepFocus) return;
  (chosen.option ? openAims().querySelector(".aim") : document.getElementById(`option-${before}`))?.focus({ preventScroll: true });
  if (!chosen.option) return;
  for (const part of [openAims(), document.getElementById("flavor")]) part?.scrollIntoView({ block: "nearest" });
}

table.addEventListener("click", (event) => {
  const option = event.target.closest("[data-option], #unaim");
  const card = event.target.closest(".in-reach");
  if (event.isTrusted) byKeyboard = event.detail === 0;
  if (option) {
    choose(option.dataset.option);
  } else if (event.target.closest("#more")) {
    chosen.more = !chosen.more;
    refreshTurn();
    scrollToMore();
  } else if (card) {
    event.preventDefault();
    turnForm().requestSubmit(aimAt(card));
  }
});
table.addEventListener("keydown", (event) => {
  byKeyboard ||= event.key === "Tab";
  if (event.key === "Escape" && chosen.option) choose(undefined);
  // Enter in a field would press the form's first button, which is some attack.
  if (event.key === "Enter" && event.target.matches("#turn input")) event.preventDefault();
});
table.addEventListener("change", (event) => {
  if (event.target.id === "and-end") endsTurn[turnForm().dataset.role].set(event.target.checked);
});
