// Says that the table waits for me: the tab's title, a chime if wanted, and the clock.
import { store } from "../store.js";
import { sound } from "./sounds.js";

const title = document.title;
let wasMine = Boolean(document.querySelector("[data-mine]"));
let timer;
let pacer;
const skipsPauses = store(localStorage, "skips pauses");
const SHORTEST_PAUSE = 600; // ms: the last move is seen to land, and the button can be tapped again
let firstTick; // when this page first said that the open question's time was up

// The server gives seconds left, not a time of day, so this device's clock may be wrong and no harm done.
function runClock(onTimeUp) {
  clearInterval(timer);
  const clock = document.getElementById("clock");
  if (!clock?.dataset.tick || clock.dataset.seconds > 0) firstTick = undefined;
  if (!clock) return;
  const deadline = performance.now() + clock.dataset.seconds * 1000;
  let beats = 0;
  const beat = () => {
    const left = Math.ceil((deadline - performance.now()) / 1000);
    clock.classList.toggle("late", left <= (clock.dataset.tick ? 10 : 0));
    clock.textContent = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : clock.dataset.tick ? "0:00" : "Over time";
    if (left > 0 || !clock.dataset.tick || beats++ % 3) return;
    // A tick that arrives ends the question. If it is still open, the server could not be reached.
    firstTick ??= performance.now();
    onTimeUp(clock.dataset.tick + (performance.now() - firstTick > 2000 ? "?cut_off" : ""));
  };
  beat();
  timer = setInterval(beat, 1000);
}

// The autopilot moves when any open page says that its moment has come.
function keepPace(onTimeUp) {
  clearTimeout(pacer);
  const pace = document.getElementById("pace")?.dataset;
  const button = document.getElementById("skip-pauses");
  const skips = Boolean(button && skipsPauses.get());
  const beat = () => {
    onTimeUp(pace.tick + (skips ? "?skip" : ""));
    pacer = setTimeout(beat, 2000);
  };
  if (pace) pacer = setTimeout(beat, (skips ? SHORTEST_PAUSE : pace.seconds * 1000) + 30 + Math.random() * 120);
  if (!button) return;
  button.setAttribute("aria-pressed", skips);
  button.onclick = () => {
    skipsPauses.set(!skips);
    keepPace(onTimeUp);
  };
}

export function refreshAttention(onTimeUp) {
  const mine = document.querySelector("[data-mine]");
  const isMine = Boolean(mine);
  document.title = isMine ? `▶ ${mine.dataset.mine || (mine.querySelector(".answers") ? "Your answer" : "Your turn")} · ${title}` : title;
  if (isMine && !wasMine) sound("turn");
  wasMine = isMine;
  runClock(onTimeUp);
  keepPace(onTimeUp);
}
