// Stands the fighters in ranks that fit the stage, and offers the plain list in their place.
import { store } from "../store.js";

// A hero's size, in pixels. With more fighters than fit at the smallest, the stage scrolls.
const [SMALLEST, CROWDED, AMPLE, LARGEST] = [26, 52, 85, 230];
const MOST_RANKS = 8;
const FLOOR = 0.42; // of a scenery's height
const wantsList = store(localStorage, "fighters as a list");
const fitted = new WeakMap(); // what each stage was last fitted to
const resized = new ResizeObserver(() => requestAnimationFrame(fitStages));

const isBoss = (fighter) => fighter.classList.contains("boss");
const plateFor = (size) => (size < CROWDED ? 21 : 4.1 * Math.min(14.7, Math.max(10, size * 0.105)));

// Gives each of a side its place in at most this many ranks, with file 0 nearest the other side and rank 0 in front.
// A boss takes two files and two ranks, behind its minions.
function formation(fighters, mostRanks) {
  const [bosses, others] = [fighters.filter(isBoss), fighters.filter((each) => !isBoss(each))];
  const deep = Math.min(2, mostRanks);
  const stacked = Math.floor(mostRanks / deep);
  const bossFiles = 2 * Math.ceil(bosses.length / stacked);
  const files = Math.max(bossFiles, Math.ceil((others.length + bosses.length * 2 * deep) / mostRanks));
  const places = bosses.map((fighter, n) => ({ fighter, file: files - 2 - 2 * Math.floor(n / stacked), rank: deep * (n % stacked), wide: 2, deep }));
  const isFree = (file, rank) => !places.some((each) => file >= each.file && file < each.file + each.wide && rank >= each.rank && rank < each.rank + each.deep);
  for (let cell = 0, n = 0; n < others.length; cell++) {
    const [file, rank] = [cell % files, Math.floor(cell / files)];
    if (isFree(file, rank)) places.push({ fighter: others[n++], file, rank, wide: 1, deep: 1 });
  }
  return { places, files, ranks: Math.max(1, ...places.map((each) => each.rank + each.deep)) };
}

// Tries each number of ranks, and takes the one with the largest figures that still stand on the floor.
function bestPlan(troops, things, width, height, floor, gain) {
  let best = { size: -1 };
  for (let mostRanks = 1; mostRanks <= MOST_RANKS; mostRanks++) {
    const formations = troops.map((fighters) => formation(fighters, mostRanks));
    const ranks = Math.max(1, ...formations.map((each) => each.ranks));
    const files = formations.reduce((sum, each) => sum + each.files * 1.04 + 0.2, things && things * 0.45 + 0.4);
    const tall = Math.max(ranks, troops.flat().some(isBoss) ? 2 : 1);
    const fits = (size) => tall * size + ranks * plateFor(size) + size * 0.28 <= height && (size <= AMPLE || (ranks - 1) * size + ranks * plateFor(size) <= floor);
    let size = Math.floor(Math.min(LARGEST, height * 0.46, width / files));
    while (size > 1 && !fits(size)) size--;
    if (size > best.size * gain) best = { size, formations, spare: (width - files * size) / size };
  }
  return best;
}

function fit(theatre, sides) {
  const { width, height } = theatre.getBoundingClientRect();
  const floor = FLOOR * Math.max(height, (width * 9) / 16);
  const troops = [...sides.querySelectorAll(".side")].map((side) => [...side.querySelectorAll(".fighter:not(.gone)")]).filter((each) => each.length);
  const gain = theatre.closest(".place") ? 1.5 : 1.08; // that another rank must bring; in a room they would rather stand abreast
  const plan = bestPlan(troops, sides.querySelectorAll(".things li").length, sides.offsetWidth * 0.97, sides.offsetHeight, floor * 1.08, gain);
  for (const { places, files, ranks } of plan.formations) {
    for (const { fighter, file, rank, wide, deep } of places) {
      const isLeft = Boolean(fighter.closest(".party"));
      fighter.style.gridArea = `${ranks - rank - deep + 1} / ${1 + (isLeft ? files - file - wide : file)} / span ${deep} / span ${wide}`;
      // Given the room, every other rank stands half a pace aside, as a crowd does.
      const aside = rank % 2 && places.every((each) => each.wide === 1) ? Math.min(0.4, Math.max(0, plan.spare / 4)) : 0;
      fighter.style.left = `calc(var(--unit) * ${isLeft ? -aside : aside})`;
    }
  }
  // The plan leaves out what only some stages have, such as loot.
  let size = Math.max(SMALLEST, plan.size);
  do {
    theatre.style.setProperty("--unit", `${size}px`);
    sides.classList.toggle("ranks", size < CROWDED);
    size -= 3;
  } while (size >= SMALLEST && (sides.scrollHeight > sides.clientHeight + 1 || sides.scrollWidth > sides.clientWidth + 1));
  // The scenery comes closer until the back rank stands on its floor.
  const { bottom } = theatre.getBoundingClientRect();
  const feet = troops.flat().map((each) => bottom - each.querySelector(".name > span").getBoundingClientRect().top);
  theatre.style.setProperty("--closer", Math.min(2.4, Math.max(1, (Math.max(0, ...feet) + size * 0.1) / floor)).toFixed(2));
}

// Every player is sent the same stage, so each page marks its own hero, after each redraw.
function markOwnHero() {
  const id = document.getElementById("table")?.dataset.hero;
  const card = document.getElementById(`fighter-${id}`);
  if (!card) return;
  card.classList.add("own");
  document.getElementById(`token-${id}`)?.classList.add("own");
  if (!card.querySelector(".you")) card.querySelector(".name").after(Object.assign(document.createElement("b"), { className: "you", textContent: "You" }));
}

export function fitStages() {
  markOwnHero();
  const listButton = document.getElementById("as-list");
  const asList = Boolean(listButton && wantsList.get());
  listButton?.setAttribute("aria-pressed", asList);
  for (const sides of document.querySelectorAll(".theatre .sides")) {
    const theatre = sides.closest(".theatre");
    // A redraw takes these classes away, and leaves the styles.
    sides.classList.add("placed");
    sides.classList.toggle("staged", !asList);
    sides.classList.toggle("listed", asList);
    sides.classList.toggle("ranks", parseFloat(theatre.style.getPropertyValue("--unit")) < CROWDED);
    if (!fitted.has(sides)) resized.observe(theatre);
    const standing = [...sides.querySelectorAll(".side, .fighter:not(.gone), .hoard li")].map((each) => each.id);
    const now = `${asList} ${sides.offsetWidth} ${sides.offsetHeight} ${standing}`;
    if (sides.offsetHeight && !asList && fitted.get(sides) !== now) fit(theatre, sides);
    fitted.set(sides, now);
  }
  const clash = document.getElementById("clash")?.dataset;
  document.getElementById(`fighter-${clash?.by}`)?.classList.add("attacking");
  for (const id of clash?.at.split(" ") ?? []) document.getElementById(`fighter-${id}`)?.classList.add("attacked");
}

// A chip's rule opens beside the chip, and one at a time.
document.addEventListener("toggle", ({ target }) => {
  if (!target.matches(".staged .effect[open]")) return;
  for (const other of document.querySelectorAll(".staged .effect[open]")) other.open = other === target;
  const [rule, chip, stage] = [target.querySelector("p"), target.getBoundingClientRect(), target.closest(".theatre").getBoundingClientRect()];
  const above = chip.top - rule.offsetHeight - 4;
  rule.style.left = `${Math.max(stage.left + 4, Math.min(chip.left, stage.right - rule.offsetWidth - 4))}px`;
  rule.style.top = `${above > stage.top + 40 ? above : chip.bottom + 4}px`;
}, { capture: true });

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#as-list")) return;
  wantsList.set(!wantsList.get());
  fitStages();
});
