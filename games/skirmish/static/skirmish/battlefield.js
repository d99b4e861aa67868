// The map of an encounter, at the table and in a replay: fits it to the stage, moves its tokens, and follows the action.
import { markBeyond } from "./beyond.js";
import { bringIntoView, squareOf } from "./squares.js";
import { drawTerrain } from "./terrain.js";

const stage = document.getElementById("stage");
const $ = (id) => document.getElementById(id);
const calm = matchMedia("(prefers-reduced-motion: reduce)");
// Pixels to a square: a map that would have smaller ones than `least` is zoomed.
const ON_A_PHONE = { least: 36, zoomed: 40 };
const AT_A_DESK = { least: 30, zoomed: 48 };
const LARGEST = 96;
const LEFT_ALONE = 5000; // milliseconds for which a reader who has scrolled keeps their place
const BLOW = 450; // until a blow has landed
const SPECTACLE = 1400; // until its numbers have been read
const resized = new ResizeObserver(() => requestAnimationFrame(refreshBattlefield));
let watched; // the box that holds the map
let zoomed; // left to the map's size until the reader chooses
let isZoomed;
let cell = 0; // pixels to a square, or 0 while the map is hidden
let places = new Map();
let actor;
let followed = "";
let scrolledAt = -Infinity;
let timer;

// Returns whether the squares changed size.
function fit(box) {
  const { width, height } = $("grid").viewBox.baseVal;
  const frame = box.querySelector(".row-names").offsetWidth + 12;
  const whole = Math.min((box.offsetWidth - frame) / width, (box.offsetHeight - frame) / height, LARGEST);
  const sizes = innerWidth > 760 ? AT_A_DESK : ON_A_PHONE;
  isZoomed = zoomed ?? whole < sizes.least;
  const before = cell;
  cell = box.offsetWidth ? Math.floor(isZoomed ? Math.max(sizes.zoomed, whole * 1.4) : Math.max(4, whole)) : 0;
  if (cell) box.querySelector(".map-frame").style.gridTemplateColumns = `var(--ruler) ${cell * width}px`;
  box.classList.toggle("crowded", cell < 15);
  $("zoom").hidden = false;
  $("zoom").textContent = isZoomed ? "Zoom out" : "Zoom in";
  return cell !== before;
}

function slide(token, [fromX, fromY]) {
  const [x, y] = squareOf(token);
  const far = Math.hypot(x - fromX, y - fromY);
  if (!far || calm.matches) return;
  const transform = [[fromX, fromY], [(fromX + x) / 2, (fromY + y) / 2 - 0.3], [x, y]].map((each) => `translate(${each[0]}px, ${each[1]}px) scale(.01)`);
  // Whoever moves out of turn was pushed, so the blow lands first.
  token.animate({ transform }, { duration: Math.min(550, 220 + far * 50), delay: token.id === actor ? 0 : BLOW, easing: "ease-in-out", fill: "backwards" });
}

// Shows a token and the nearest of these others. If both do not fit, it keeps `margin` squares around the token.
function show(token, others, margin, behavior) {
  const [box, [x, y]] = [$("map-box"), squareOf(token)];
  const away = ([toX, toY]) => Math.hypot(toX - x, toY - y);
  const [toX, toY] = others.map(squareOf).sort((one, other) => away(one) - away(other))[0] ?? [x, y];
  const start = (from, to, room) => {
    const bothFit = (Math.abs(to - from) + 1) * cell <= room;
    const slack = bothFit ? Infinity : Math.max(0, room / cell / 2 - margin - 0.5);
    return (from + 0.5 + Math.max(-slack, Math.min(slack, (to - from) / 2))) * cell - room / 2;
  };
  const ruler = box.querySelector(".row-names").offsetWidth;
  box.scrollTo({ left: start(x, toX, box.clientWidth - ruler), top: start(y, toY, box.clientHeight - ruler), behavior: calm.matches ? "auto" : behavior });
}

function showAction(behavior) {
  const token = stage.querySelector(".token.acting") ?? stage.querySelector(".token.party:not(.down)") ?? stage.querySelector(".token");
  if (!token || !cell) return;
  show(token, [...stage.querySelectorAll(".token:not(.down)")].filter((each) => each.dataset.side !== token.dataset.side), 2, behavior);
  const [roster, card] = [$("roster"), $("roster").querySelector("[aria-current]")];
  if (card) roster.scrollTo(card.offsetLeft - 24, card.offsetTop - roster.clientHeight / 3);
}

function isInView(token) {
  const [square, box] = [token.querySelector(".base").getBoundingClientRect(), watched.getBoundingClientRect()];
  return square.left >= box.left + cell / 2 && square.right <= box.right && square.top >= box.top + cell && square.bottom <= box.bottom;
}

// Before a blow is acted out, the map jumps to whoever takes it.
function showBlow({ detail: cues }) {
  const cue = cues.find((each) => each.by && each.at);
  const [by, at] = [$(`token-${cue?.by}`), $(`token-${cue?.at[0]}`)];
  if (by && at && !isInView(at) && performance.now() > scrolledAt + LEFT_ALONE) show(at, [by], 0.5, "auto");
}

// A reader who has just scrolled is left alone. If the turn is their own, it waits for them.
function follow() {
  const left = scrolledAt + LEFT_ALONE - performance.now();
  if (stage.querySelector("[data-mode][aria-pressed=true]")) return;
  if (left <= 0) showAction("smooth");
  else if (document.querySelector("#turn[data-mine]")) timer = setTimeout(follow, left);
}

// The reader is at work on the map, so nothing may scroll it under their finger.
export function holdStill() {
  clearTimeout(timer);
}

export function showTargets(tokens) {
  const acting = stage.querySelector(".token.acting");
  holdStill();
  if (acting && cell) show(acting, tokens, 0.3, "smooth");
}

export function refreshBattlefield() {
  const box = $("map-box");
  if (box !== watched) {
    resized.disconnect();
    if (box) resized.observe(box);
    [watched, cell, places] = [box, 0, new Map()];
  }
  if (!box) return holdStill();
  drawTerrain(box.querySelector(".terrain"));
  const hasNewSize = fit(box);
  const tokens = [...box.querySelectorAll(".token")];
  for (const token of tokens) if (places.has(token.id)) slide(token, places.get(token.id));
  places = new Map(tokens.map((token) => [token.id, squareOf(token)]));
  actor = box.querySelector(".acting")?.id;
  const action = `${actor} ${places.get(actor)}`;
  if (hasNewSize) {
    showAction("auto");
  } else if (action !== followed) {
    holdStill();
    // A blow is acted out above the page, and would be left behind by a scroll.
    timer = setTimeout(() => (document.querySelector(".spectacle > *") ? (timer = setTimeout(follow, SPECTACLE)) : follow()), 50);
  }
  followed = action;
  markBeyond(box);
}

// Moves the keyboard's cursor into view, which counts as scrolling.
export function showSquare(square) {
  scrolledAt = performance.now();
  bringIntoView($("grid"), square);
}

function noteScroll({ type, target }) {
  // A press on the box itself is on its scroll bar.
  if (type === "pointerdown" ? target === watched : target.closest("#map-box, #roster")) scrolledAt = performance.now();
}

for (const type of ["wheel", "touchmove", "pointerdown"]) stage.addEventListener(type, noteScroll, { passive: true });
stage.addEventListener("scroll", ({ target }) => target === watched && markBeyond(watched), true);
document.addEventListener("cued", showBlow);
document.addEventListener("submit", ({ target }) => {
  if (target.id === "turn") scrolledAt = -Infinity;
});
stage.addEventListener("click", ({ target }) => {
  if (target.closest("#find-foes")) {
    scrolledAt = performance.now();
    show($(target.dataset.token), [], 0, "smooth");
  }
  if (!target.closest("#zoom")) return;
  zoomed = !isZoomed;
  refreshBattlefield();
});
// A redraw hides the Zoom button again, so that is the sign of one.
new MutationObserver(() => $("zoom")?.hidden && refreshBattlefield()).observe(stage, { subtree: true, childList: true, attributeFilter: ["hidden"] });
refreshBattlefield();
