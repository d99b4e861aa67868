// Off turn: shows a player their options as they would be on their turn. No push has them, so they are asked for.
import { ask } from "../requests.js";

// It stands outside the panels, so that a redraw of theirs leaves it alone.
const ahead = Object.assign(document.createElement("form"), { id: "ahead", className: "turn", hidden: true });
ahead.setAttribute("aria-label", "Your next turn");
document.getElementById("actions").after(ahead);

let isOpen = false;
let wanted = null; // the version of the battle that was last asked for
let isAsking = false;

const opener = () => document.getElementById("look-ahead");
const refusal = () => document.querySelector(".dock .refusal");

// One request at a time, so that a run of moves costs two of them and the answers come in order.
async function fill(onFilled) {
  const asked = wanted;
  isAsking = true;
  try {
    const { text } = await ask(opener().dataset.url);
    if (wanted) htmx.swap({ sourceElement: ahead, target: "#ahead", swap: "innerMorph", text });
  } catch (error) {
    if (wanted) {
      refusal().textContent = error.message;
      refusal().dataset.kind = error.kind;
      isOpen = false; // stale odds would mislead, and opening it again tries again
    }
  }
  isAsking = false;
  if (wanted !== asked) wanted = null;
  onFilled();
}

export function toggleAhead() {
  isOpen = !isOpen;
}

export function refreshAhead(onFilled) {
  const version = isOpen && opener() ? opener().form.elements.version.value : null;
  opener()?.setAttribute("aria-expanded", isOpen);
  ahead.hidden = !version;
  if (!version) ahead.replaceChildren(); // on the turn itself, the dock's buttons have the same ids
  const isStale = version && version !== wanted;
  wanted = version;
  if (isStale && !isAsking) fill(onFilled);
}
