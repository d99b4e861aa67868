// The move that a waiting player has lined up. Only this tab knows of it, and only a tap on their turn sends it.
import { store } from "../store.js";

const kept = store(sessionStorage, "lined up");
const turnForm = () => document.getElementById("turn");
const words = (button, part) => button.querySelector(part).textContent.trim();
// An aim's id follows its command, which for one of several targets may change while the target does not.
const keyOf = (aim) => aim.dataset.fighters || aim.id;

export const linedUp = () => (kept.get()?.battle === turnForm()?.getAttribute("action") ? kept.get() : null);

export const dropLineUp = () => kept.set(null);

export function lineUp(option, aims) {
  const button = document.getElementById(`option-${option}`);
  const name = words(button, "b").replace(/ ×\d+$/, "");
  const at = aims.map((aim) => words(aim, "b")).join(" and ");
  kept.set({
    battle: turnForm().getAttribute("action"),
    option,
    aims: aims.map(keyOf),
    at,
    label: at.includes(name) ? at : `${name} ${at}`,
    isUnderMore: button.matches("#more ~ *"),
  });
}

// Returns the buttons that the move would press, or else why there are none.
export function aimsOf(move) {
  const button = document.getElementById(`option-${move.option}`);
  if (!button) return { whyNot: "It is no longer one of your actions." };
  if (button.disabled) return { whyNot: words(button, "small") };
  const offered = [...document.getElementById(`aims-${move.option}`).querySelectorAll(".aim")];
  const aims = move.aims.map((key) => offered.find((aim) => keyOf(aim) === key));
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

export function refreshLineUp() {
  const [form, move, place] = [turnForm(), linedUp(), document.getElementById("lined-up")];
  const isItsTurn = form?.dataset.turn === move?.option.split(":")[0];
  if (move?.wasOffered && !isItsTurn) dropLineUp();
  if (!place) return;
  const isWaiting = !("mine" in form.dataset);
  const isOnItsWay = move?.isUnderMore && form.querySelector("[data-lacks-more]");
  place.hidden = !linedUp() || (!isWaiting && (!isItsTurn || Boolean(isOnItsWay)));
  if (place.hidden) return;
  if (isWaiting) {
    place.querySelector("p").textContent = `Lined up: ${move.label}`;
  } else {
    kept.set({ ...move, wasOffered: true });
    offer(move, place);
  }
}
