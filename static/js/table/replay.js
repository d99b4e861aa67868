// Plays a replay. Each step is a page of its own, so the address bar always holds its link.
import { ask, parsed } from "../requests.js";
import { perform } from "./spectacle.js";
import { fitStages } from "./stage.js";

const replay = document.getElementById("replay");
const last = Number(replay.dataset.last);
let place = Number(replay.dataset.place); // the step that was last asked for
let shown = place;
let isPlaying = false;
let timer;

const stepInAddress = () => Number(new URLSearchParams(location.search).get("step")) || 1;

function refresh() {
  Object.assign(document.getElementById("playing"), { hidden: false, textContent: isPlaying ? "Pause" : "Play" });
  Object.assign(document.getElementById("scrub"), { hidden: false, value: place });
  fitStages();
}

function setPlaying(wanted) {
  isPlaying = wanted;
  clearTimeout(timer);
  refresh();
}

// Back undoes a step that the reader took, and none of those that played by themselves.
async function goTo(wanted, remember = "replaceState") {
  const step = Math.min(Math.max(1, wanted), last);
  const isNext = step === place + 1;
  place = step;
  history[remember](null, "", `?step=${step}`);
  try {
    const { text } = await ask(`?step=${step}`);
    if (step !== place) return;
    await htmx.swap({ sourceElement: replay, target: replay, swap: "innerMorph", text: parsed(text).getElementById("replay").innerHTML });
    shown = step;
    setPlaying(isPlaying && step < last);
    const told = document.getElementById("told");
    if (isNext) perform(told);
    if (isPlaying) timer = setTimeout(() => goTo(place + 1), told.querySelector("[data-cue]") ? 2000 : 700);
  } catch (error) {
    place = shown;
    history.replaceState(null, "", `?step=${shown}`);
    setPlaying(false);
    replay.querySelector(".refusal").textContent = error.message;
  }
}

replay.addEventListener("click", (event) => {
  const steps = { "to-first": 1, "to-previous": place - 1, "to-next": place + 1, "to-last": last };
  if (event.target.id === "playing") {
    setPlaying(!isPlaying);
    if (isPlaying) goTo(place < last ? place + 1 : 1);
  } else if (event.target.id in steps && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    setPlaying(false);
    goTo(steps[event.target.id], "pushState");
  }
});
replay.addEventListener("change", ({ target }) => {
  const step = Number(target.value);
  setPlaying(false);
  goTo(step, "pushState");
});
addEventListener("popstate", () => {
  setPlaying(false);
  goTo(stepInAddress());
});
refresh();
