// Fits the figures to the stage, and offers the plain list in their place.
import { store } from "./store.js";

const SMALLEST = 34; // pixels; with more fighters than fit at that size, the stage scrolls
const IN_RANKS = 62;
const LARGEST = 230;
const FLOOR = 0.42; // of a scenery's height
const wantsList = store(localStorage, "fighters as a list");
const fitted = new WeakMap(); // what each stage was last fitted to
const resized = new ResizeObserver(() => requestAnimationFrame(fitStages));

const markRanks = (theatre) => theatre.classList.toggle("ranks", parseFloat(theatre.style.getPropertyValue("--unit")) < IN_RANKS);

function fit(theatre, sides) {
  const overflows = () => sides.scrollHeight > sides.clientHeight + 1 || sides.scrollWidth > sides.clientWidth + 1;
  const setSize = (size) => {
    theatre.style.setProperty("--unit", `${size}px`);
    markRanks(theatre);
  };
  let [fits, tooLarge] = [SMALLEST, Math.min(LARGEST, theatre.clientHeight * 0.42)];
  while (tooLarge - fits > 2) {
    const size = (fits + tooLarge) / 2;
    setSize(size);
    if (overflows()) tooLarge = size;
    else fits = size;
  }
  setSize(Math.floor(fits));
  // The scenery comes closer until the back rank stands on its floor.
  const { bottom, width, height } = theatre.getBoundingClientRect();
  const feet = [...sides.querySelectorAll(".fighter:not(.gone) .name > span")].map((each) => bottom - each.getBoundingClientRect().top);
  const closer = (Math.max(0, ...feet) + fits * 0.12) / (FLOOR * Math.max(height, (width * 9) / 16));
  theatre.style.setProperty("--closer", Math.min(2.4, Math.max(1, closer)).toFixed(2));
}

export function fitStages() {
  const asList = Boolean(wantsList.get());
  document.getElementById("as-list")?.setAttribute("aria-pressed", asList);
  for (const theatre of document.querySelectorAll(".theatre")) {
    const sides = theatre.querySelector(".sides");
    theatre.classList.toggle("listed", asList && Boolean(theatre.querySelector("#as-list")));
    markRanks(theatre); // a redraw takes the class away
    if (!fitted.has(theatre)) resized.observe(theatre);
    const now = `${asList} ${sides?.offsetWidth} ${sides?.offsetHeight} ${[...theatre.querySelectorAll(".side")].map((side) => side.querySelectorAll("li:not(.gone)").length)}`;
    if (sides?.offsetHeight && !theatre.matches(".listed") && fitted.get(theatre) !== now) fit(theatre, sides);
    fitted.set(theatre, now);
  }
  const clash = document.getElementById("clash")?.dataset;
  document.getElementById(`fighter-${clash?.by}`)?.classList.add("attacking");
  for (const id of clash?.at.split(" ") ?? []) document.getElementById(`fighter-${id}`)?.classList.add("attacked");
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#as-list")) return;
  wantsList.set(!wantsList.get());
  fitStages();
});
