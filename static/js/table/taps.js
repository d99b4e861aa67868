// What a table's forms send. A tap that goes unanswered is tried again under the same key, so it counts once.
// Until then it is listed above the table, where it can be called off.
import { newKey } from "../requests.js";

const RETRYING = 10 * 60 * 1000;
const list = document.getElementById("unanswered");
const taps = new Set();
const keys = new Map(); // by what was sent, for as long as it is not known whether that counted

function show() {
  const row = (tap) => {
    const item = Object.assign(document.createElement("li"), { className: "call" });
    const button = Object.assign(document.createElement("button"), { type: "button", className: "small", textContent: "Stop trying" });
    button.addEventListener("click", () => stop(tap));
    item.append(`The server did not answer “${tap.label}”. Trying again; it will count once.`, button);
    return item;
  };
  list.replaceChildren(...[...taps].filter((tap) => tap.hasFailed).map(row));
}

function stop(tap) {
  taps.delete(tap);
  show();
}

// Once the table has moved on, the reader can see whether a tap that they stopped had counted. The same again is a new one.
export function forgetStoppedTaps() {
  for (const what of keys.keys()) if (![...taps].some((tap) => tap.what === what)) keys.delete(what);
}

// Commands in a battle carry its version, and only one of them can count.
const rivals = (address, body) => [...taps].filter((tap) => tap.address === address && body.has("version"));

export const isOnItsWay = (address, body) => rivals(address, body).some((tap) => !tap.hasFailed);

// Resolves to whether it was done, and throws what it was refused with. `onSilence` is called when it first fails.
export async function sendTap({ address, body, label, send, onSilence }) {
  const tap = { address, label, what: `${address} ${body}`, since: Date.now() };
  if ([...taps].some((other) => other.what === tap.what)) return false;
  rivals(address, body).forEach(stop);
  taps.add(tap);
  keys.set(tap.what, keys.get(tap.what) ?? newKey());
  body.set("key", keys.get(tap.what));
  try {
    while (taps.has(tap)) {
      try {
        await send(address, body);
        keys.delete(tap.what);
        return true;
      } catch (error) {
        if (error.kind === "refused") keys.delete(tap.what);
        if (error.kind !== "unanswered" || Date.now() - tap.since > RETRYING) throw error;
        if (!tap.hasFailed) {
          tap.hasFailed = true;
          show();
          onSilence(error);
        }
        await new Promise((resolve) => setTimeout(resolve, 1500));
      }
    }
    return false;
  } finally {
    stop(tap);
  }
}
