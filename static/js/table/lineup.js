// The move that a waiting player has lined up. Only this tab knows of it, and only a tap on their turn sends it.
import { store } from "../store.js";

const kept = store(sessionStorage, "lined up");
const turnForm = () => document.getElementById("turn");
const ownerOf = (move) => move.option.split(":")[0];
const words = (button, part) => button.querySelector(part).textContent.trim();
// An aim's id follows its command. An area's keeps it as targets fall, and one of several targets may lose it.
const keysOf = (aim) => [aim.id, aim.dataset.fighters].filter(Boolean);

export const linedUp = () => (turnForm() && kept.get()?.battle === turnForm().getAttribute("action") ? kept.get() : null);

export const offeredMove = () => (linedUp()?.offeredInRound === undefined ? null : linedUp());

export const dropLineUp = () => kept.set(null);

export function lineUp(option, aims) {
  const button = document.getElementById(`option-${option}`);
  const name = words(button, "b").replace(/ ×\d+$/, "");
  const at = aims.map((aim) => words(aim, "b")).join(" and ");
  const isAtFighters = aims.every((aim) => document.querySelector(`[id="fighter-${aim.dataset.fighters}"] .name`)?.textContent === words(aim, "b"));
  kept.set({
    battle: turnForm().getAttribute("action"),
    option,
    aims: aims.map(keysOf),
    at,
    label: at.includes(name) ? at : `${name}${isAtFighters ? " on" : ":"} ${at}`,
    isUnderMore: button.matches("#more ~ *"),
  });
}

// Returns the buttons that the move would press, or else why there are none.
export function aimsOf(move) {
  const button = document.getElementById(`option-${move.option}`);
  if (!button) return { whyNot: "It is no longer one of your actions." };
  if (button.disabled) return { whyNot: words(button, "small") };
  const offered = [...document.getElementById(`aims-${move.option}`).querySelectorAll(".aim")];
  const aims = move.aims.map((keys) => offered.find((aim) => keysOf(aim).some((key) => keys.includes(key))));
  return aims.every(Boolean) ? { aims } : { whyNot: `${move.at} is not among its targets.` };
}

function offer(move, place) {
  const { aims, whyNot } = aimsOf(move);
  const button = place.querySelector("#play-lined-up");
  button.hidden = !aims;
  place.querySelector("p").textContent = aims ? "" : `${move.label} cannot be played now. ${whyNot}`;
  if (!aims) return;
  const hint = aims.length === 1 ? words(aims[0], "small") : "";
  const [, odds, rest] = hint.match(/^([<>]?\d+% (?:hit|to succeed))(?: · )?(.*)/) ?? [];
  button.querySelector("b").textContent = odds ? `${move.label}, ${odds}` : move.label;
  button.querySelector("small").textContent = odds ? rest : hint;
}

// Another's turn is not enough: after an interruption or an Undo, this one is still to come.
function hasPassed(move, { round, turn, toAct }) {
  if (Number(round) !== move.offeredInRound) return Number(round) > move.offeredInRound;
  return ![turn, ...toAct.split(" ")].includes(ownerOf(move));
}

export function refreshLineUp() {
  const [form, move, place] = [turnForm(), linedUp(), document.getElementById("lined-up")];
  const isItsTurn = move && form.dataset.turn === ownerOf(move);
  if (offeredMove() && hasPassed(move, form.dataset)) dropLineUp();
  if (!place) return;
  const isWaiting = !("mine" in form.dataset);
  const isOnItsWay = move?.isUnderMore && form.querySelector("[data-lacks-more]");
  place.hidden = !linedUp() || (!isWaiting && (!isItsTurn || Boolean(isOnItsWay)));
  if (place.hidden) return;
  if (isWaiting) {
    place.querySelector("p").textContent = `Lined up: ${move.label}`;
  } else {
    kept.set({ ...move, offeredInRound: Number(form.dataset.round) });
    offer(move, place);
  }
}
