// Two taps: an action, then a target. What is legal was decided by the server; this only shows it.
import "./choices.js";
import { refreshAhead, toggleAhead } from "./ahead.js";
import { aimsOf, dropLineUp, linedUp, lineUp, offeredMove, refreshLineUp } from "./lineup.js";
import { store } from "../store.js";

const table = document.getElementById("table");
const dock = table.querySelector(".dock");
const endsTurn = { foe: store(localStorage, "foes end turn"), hero: store(localStorage, "heroes end turn") };
// What the reader has opened or chosen. It stays through others' moves, for as long as it is on offer.
let chosen = {};
let together; // the turn in which the DM has ticked the like foes
let byKeyboard = false;

const turnForm = () => document.getElementById("turn");
const openAims = () => table.querySelector(".aims:not([hidden])");
const moreButton = () => document.getElementById("more");
const isShown = (element) => element.getClientRects().length > 0;
const aimAt = (card) =>
  [...(openAims()?.querySelectorAll(".aim") ?? [])].find((aim) => aim.dataset.fighters.split(" ").includes(card.id.slice("fighter-".length)));

export const isUnderMore = () => Boolean(chosen.more || linedUp()?.isUnderMore || table.querySelector("#more ~ [aria-pressed=true]"));

export function scrollToMore() {
  dock.scrollTop = chosen.more ? moreButton().offsetTop - 8 : 0;
}

function showChoice() {
  for (const option of table.querySelectorAll("[data-option]")) option.setAttribute("aria-pressed", option.dataset.option === chosen.option);
  for (const aims of table.querySelectorAll(".aims")) aims.hidden = aims.id !== `aims-${chosen.option}`;
  for (const form of table.querySelectorAll("form.turn")) form.classList.toggle("aiming", Boolean(chosen.option));
  moreButton()?.setAttribute("aria-expanded", Boolean(chosen.more));
  const aims = [...(openAims()?.querySelectorAll(".aim") ?? [])];
  if (openAims()?.dataset.pick > 1) {
    chosen.picked = chosen.picked.filter((id) => aims.some((aim) => aim.dataset.fighters === id));
    for (const aim of aims) aim.setAttribute("aria-pressed", chosen.picked.includes(aim.dataset.fighters));
    openAims().querySelector("[data-picked]").hidden = !chosen.picked.length;
  }
  // A target's figure is borrowed from the stage: a turn has dozens of targets, and each would swell the push.
  for (const aim of aims) {
    const figure = document.getElementById(`fighter-${aim.dataset.fighters}`)?.querySelector("img.figure");
    aim.classList.toggle("faced", Boolean(figure));
    if (figure) aim.style.setProperty("--face", `url("${figure.src}")`);
  }
}

// A keyboard player's button has just been redrawn away. Nobody else's focus is touched.
function keepFocusIn(form) {
  const focused = document.activeElement;
  const isLost = focused === document.body || focused.id === "actions" || focused.disabled || !isShown(focused);
  if (byKeyboard && isLost && "mine" in form.dataset) {
    [...form.querySelectorAll("#lined-up > *, .option:enabled, .answer, #end-turn")].find(isShown)?.focus({ preventScroll: true });
  }
}

// Puts back what the reader had chosen, after each redraw.
export function refreshTurn() {
  const form = turnForm();
  refreshAhead(refreshTurn);
  if (!document.getElementById(`aims-${chosen.option}`)) chosen = { more: chosen.more };
  if (chosen.more !== moreButton()?.dataset.owner) chosen.more = undefined;
  chosen.picked ??= [];
  showChoice();
  refreshLineUp();
  if (together !== form?.elements.together?.value) together = undefined;
  if (form) {
    const { unaim, together: allAlike, "and-end": andEnd } = form.elements;
    unaim.hidden = !chosen.option;
    if (andEnd) andEnd.checked = endsTurn[form.dataset.role].get() ?? form.dataset.role === "foe";
    if (allAlike) allAlike.checked = Boolean(together);
    keepFocusIn(form);
  }
  for (const card of table.querySelectorAll(".fighter")) {
    const aim = aimAt(card);
    card.classList.toggle("in-reach", Boolean(aim));
    card.classList.toggle("picked", aim?.getAttribute("aria-pressed") === "true");
    card.dataset.odds = aim?.querySelector("small").textContent.match(/[<>]?\d+%( hit)?/)?.[0] ?? "";
  }
  table.dispatchEvent(new Event("aimed"));
}

// Fills in what the reader's choices add to the command on a button.
// Returns what clears those choices once the command has counted, or null if nothing is to be sent yet.
export function completeCommand(body, button) {
  // A walk is no order, and may come before one.
  const isOrder = body.has("together") && body.has("command") && !button.dataset.squares;
  const untick = () => {
    if (isOrder) together = undefined;
  };
  const aims = button?.closest(".aims");
  if (!aims) return untick;
  const command = JSON.parse(aims.querySelector(".aim").value);
  let pressed = [button];
  if (aims.dataset.pick > 1) {
    const id = button.dataset.fighters;
    if (id) chosen.picked = chosen.picked.includes(id) ? chosen.picked.filter((each) => each !== id) : [...chosen.picked, id];
    if (id && chosen.picked.length < aims.dataset.pick) {
      refreshTurn();
      return null;
    }
    command.at = chosen.picked;
    pressed = chosen.picked.map((each) => aims.querySelector(`[data-fighters="${each}"]`));
  } else {
    Object.assign(command, JSON.parse(button.value));
  }
  if (aims.closest("#ahead")) {
    lineUp(chosen.option, pressed);
    chosen.more = undefined;
    choose(undefined, { keepFocus: true });
    table.querySelector("#lined-up p").focus(); // so that it is in view, and a screen reader says it
    return null;
  }
  const typed = [...turnForm().querySelectorAll("[data-into]")].filter((input) => (input.closest(".aims") ? aims.contains(input) : "completes" in aims.dataset));
  for (const input of typed) {
    if ("needed" in input.dataset && !input.value.trim()) {
      table.querySelector(".dock .refusal").textContent = `${input.getAttribute("aria-label")}: a few words will do.`;
      input.focus();
      return null;
    }
    command[input.dataset.into] = input.type !== "checkbox" ? input.value : input.checked ? JSON.parse(input.value) : [];
  }
  if ("completes" in aims.dataset && turnForm().elements["and-end"]?.checked) command.end_turn = true;
  body.set("command", JSON.stringify(command));
  // Another action may come first, such as a potion. One that completes the turn takes the lined-up move's place.
  const replacesMove = "completes" in aims.dataset || aims.id === `aims-${offeredMove()?.option}`;
  chosen = {};
  return () => {
    untick();
    typed.forEach(clear);
    if (replacesMove && offeredMove()) dropLineUp();
  };
}

function playLinedUp() {
  const { aims } = aimsOf(linedUp());
  const ofSeveral = aims[0].closest(".aims").querySelector("[data-picked]");
  chosen.picked = aims.map((aim) => aim.dataset.fighters);
  turnForm().requestSubmit(ofSeveral ?? aims[0]);
}

function clear(input) {
  if (input.type === "checkbox") input.checked = false;
  else input.value = "";
}

export function choose(option, { keepFocus } = {}) {
  if (!chosen.option) dock.style.setProperty("--before-aiming", `${dock.getBoundingClientRect().height}px`);
  table.querySelector(".dock .refusal").textContent = "";
  const before = chosen.option;
  chosen = { more: chosen.more, option: option === before ? undefined : option };
  refreshTurn();
  if (keepFocus) return;
  (chosen.option ? openAims().querySelector(".aim") : document.getElementById(`option-${before}`))?.focus({ preventScroll: true });
  if (!chosen.option) return;
  for (const part of [openAims(), document.getElementById("flavor")]) part?.scrollIntoView({ block: "nearest" });
}

table.addEventListener("click", (event) => {
  const option = event.target.closest("[data-option], #unaim, #unaim-ahead");
  const card = event.target.closest(".in-reach");
  if (event.isTrusted) byKeyboard = event.detail === 0;
  if (option) {
    choose(option.dataset.option);
  } else if (event.detail > 1 && event.target.closest(".aims .aim")) {
    event.preventDefault(); // a double click on an action ends on the target that has taken its place
  } else if (event.target.closest("#more")) {
    chosen.more = chosen.more ? undefined : moreButton().dataset.owner;
    refreshTurn();
    scrollToMore();
  } else if (event.target.closest("#look-ahead")) {
    toggleAhead();
    refreshTurn();
  } else if (event.target.closest("#play-lined-up")) {
    playLinedUp();
  } else if (event.target.closest("#drop-lined-up")) {
    dropLineUp();
    refreshTurn();
    turnForm().elements["look-ahead"].focus();
  } else if (card) {
    event.preventDefault();
    aimAt(card).form.requestSubmit(aimAt(card));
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
  if (event.target.id === "together") together = event.target.checked ? event.target.value : undefined;
});
