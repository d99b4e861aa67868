// Acts out a line of the log on the stage. It reads only what the line holds, so it can show nothing veiled.
import { sound } from "./sounds.js";

const IMPACT = 320; // milliseconds from a blow's start until it lands
const MOST_DICE = 40; // of a pool that are drawn
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const make = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });
// Above the page, so that no redraw cuts anything short. It takes no taps.
const layer = document.body.appendChild(make("div", "spectacle night"));
layer.setAttribute("aria-hidden", true);
let numbers = []; // the boxes of those that are showing

addEventListener("scroll", () => layer.replaceChildren());

const stageBox = () => document.querySelector(".theatre")?.getBoundingClientRect();

// A fighter's token on a grid, or else its figure, if that is in view.
function actor(id) {
  const element = document.querySelector(`[id="token-${id}"] .figure`) ?? document.querySelector(`[id="fighter-${id}"] .figure`);
  const box = element?.getBoundingClientRect();
  return box?.width ? { element, size: box.width, x: box.left + box.width / 2, y: box.top + box.height / 2 } : undefined;
}

function show(element, { x, y }, frames, timing) {
  Object.assign(layer.appendChild(element).style, { left: `${x}px`, top: `${y}px` });
  const animation = element.animate(frames, { fill: "both", ...timing });
  animation.onfinish = () => element.remove();
  return animation;
}

function burst(at, className, delay) {
  const element = make("i", className);
  element.style.width = `${Math.min(at.size, 170)}px`;
  show(element, at, { scale: [0.2, 1, 1.25], opacity: [0, 1, 0] }, { duration: 420, delay, easing: "ease-out" });
}

// Moves by a share of the figure's own size, which also suits a token inside an SVG.
function nudge(who, [dx, dy], timing) {
  who.element.animate({ translate: ["0 0", `${(100 * dx) / who.size}% ${(100 * dy) / who.size}%`, "0 0"] }, { easing: "ease-in-out", ...timing });
}

// Puts a number by its fighter, in the nearest place that no other number has.
function float(text, kind, at) {
  const element = layer.appendChild(make("b", `float ${kind}`, text));
  element.style.fontSize = `${Math.min(44, Math.max(16, at.size * (kind === "miss" ? 0.2 : 0.34)))}px`;
  const [width, height, stage] = [element.offsetWidth + 4, element.offsetHeight + 2, stageBox()];
  const places = [];
  for (let row = -8; row <= 8; row++) {
    for (let column = -8; column <= 8; column++) places.push({ x: at.x + column * width, y: at.y - at.size * 0.25 + row * height, width, height });
  }
  const top = layer.querySelector(".pools")?.getBoundingClientRect().bottom ?? stage.top;
  const isInside = ({ x, y }) => x > stage.left + width / 2 && x < stage.right - width / 2 && y > top + height / 2 && y < stage.bottom;
  const isFree = ({ x, y }) => numbers.every((other) => Math.abs(other.x - x) >= (other.width + width) / 2 || Math.abs(other.y - y) >= (other.height + height) / 2);
  const away = ({ x, y }) => Math.hypot((x - at.x) * 1.5, y - at.y + at.size * 0.3);
  const place = places.sort((one, other) => away(one) - away(other)).find((each) => isInside(each) && isFree(each));
  if (!place) return element.remove();
  numbers.push(place);
  const frames = [{ scale: 0.3, opacity: 0 }, { scale: 1, opacity: 1, offset: 0.12 }, { scale: 1, opacity: 1, offset: 0.85 }, { scale: 1, opacity: 0 }];
  show(element, place, frames, { duration: 1300, delay: IMPACT }).finished.then(() => (numbers = numbers.filter((each) => each !== place)));
}

// One side of an attack: its dice light up in turn, and then its successes show. A veiled side has no roll.
function pool(passage, id) {
  const roll = [...passage.querySelectorAll(`[data-roller="${id}"]`)].at(-1);
  const side = make("div", "pool");
  const dice = side.appendChild(make("span", "dice"));
  let drawn = roll;
  while (drawn && !drawn.matches(".dice")) drawn = drawn.nextElementSibling;
  const faces = [...(drawn?.children ?? [])];
  if (faces.length > MOST_DICE) faces.splice(MOST_DICE - 1, Infinity, make("i", "", "…"));
  faces.forEach((face, n) => {
    const die = dice.appendChild(face.cloneNode(true));
    die.animate({ scale: [0, 1.25, 1], rotate: ["-90deg", "0deg"] }, { duration: 140, delay: (n * (IMPACT - 60)) / faces.length, fill: "backwards" });
  });
  const total = side.appendChild(make("b", "", roll?.dataset.result ?? "?"));
  total.animate({ scale: [0, 1.3, 1] }, { duration: 200, delay: IMPACT - 60, fill: "backwards" });
  return side;
}

function countPools(passage, cue) {
  if (document.querySelector(".theatre .listed")) return;
  const [board, stage] = [make("div", "pools"), stageBox()];
  const sides = [pool(passage, cue.by), pool(passage, cue.at[0])];
  sides[cue.missed ? 1 : 0].classList.add("won");
  if (actor(cue.by)?.x > actor(cue.at[0])?.x) sides.reverse();
  board.append(sides[0], make("span", "versus", "v"), sides[1]);
  board.style.maxWidth = `${stage.width - 12}px`;
  layer.querySelector(".pools")?.remove();
  // A low stage has no sky to spare, so there it covers the turn order.
  const top = stage.height < 340 ? stage.top - 2 : document.querySelector(".theatre .marquee").getBoundingClientRect().bottom;
  show(board, { x: stage.left + stage.width / 2, y: top + 4 }, [{ opacity: 1 }, { opacity: 1, offset: 0.92 }, { opacity: 0 }], { duration: 2400 });
}

function fly(by, at, tint) {
  const bolt = make("i", `bolt ${tint}`);
  bolt.style.width = `${Math.max(14, Math.min(by.size, at.size) * 0.42)}px`;
  bolt.style.rotate = `${Math.atan2(at.y - by.y, at.x - by.x)}rad`;
  show(bolt, by, { left: [`${by.x}px`, `${at.x}px`], top: [`${by.y}px`, `${at.y}px`] }, { duration: IMPACT, easing: "ease-in" });
}

function attack(cue, by, at, isFirst) {
  const [dx, dy] = [at.x - by.x, at.y - by.y];
  const reach = cue.kind === "strike" ? Math.max(0.35, 1 - (by.size + at.size) / 2.6 / Math.hypot(dx, dy)) : 0.05;
  if (isFirst) nudge(by, [dx * reach, dy * reach], { duration: 2 * IMPACT });
  if (cue.kind === "shot") fly(by, at, cue.tint ?? "");
  nudge(at, [Math.sign(dx) * at.size * (cue.missed ? 0.22 : 0.1), cue.missed ? -at.size * 0.1 : 0], { duration: 320, delay: IMPACT - 60 });
  if (cue.missed) return float("Miss", "miss", at);
  burst(at, `impact ${cue.tint ?? ""}`, IMPACT - 40);
  at.element.animate({ filter: ["brightness(1.9)", "brightness(1)"] }, { duration: 260, delay: IMPACT });
}

function celebrate() {
  const stage = stageBox();
  for (const fighter of document.querySelectorAll(".party .fighter:not(.down) .figure, .token.party:not(.down) .figure")) {
    fighter.animate({ translate: ["0 0", "0 -22%", "0 0"] }, { duration: 300, delay: IMPACT, iterations: 2, easing: "ease-out" });
  }
  for (let n = 0; n < 40; n++) {
    const [turn, far] = [Math.random() * 2 * Math.PI, 0.15 + Math.random() * 0.35];
    const flown = `translate(${Math.cos(turn) * far * stage.width}px, ${Math.sin(turn) * far * stage.height * 0.6}px) rotate(${turn * 3}rad)`;
    const paper = make("i", `confetti ${["light", "hearts", "water", "nature"][n % 4]}`);
    show(paper, { x: stage.left + stage.width / 2, y: stage.top + stage.height * 0.3 }, { transform: ["none", flown], opacity: [1, 1, 0] }, { duration: 950, easing: "ease-out" });
  }
}

// Keeps a treasure over its finder's head: on a phone, the news of it shrinks the stage a moment later.
function keepAloft(held, id) {
  const [hero, stage] = [actor(id), stageBox()];
  if (!hero || !stage) return held.remove();
  const size = Math.min(Math.max(56, hero.size * 0.8), stage.width / (held.children.length + 1));
  const half = (size * held.children.length) / 2;
  held.style.setProperty("--figure", `${size}px`);
  held.style.left = `${Math.min(Math.max(hero.x, stage.left + half), stage.right - half)}px`;
  held.style.top = `${Math.max(stage.top + size * 0.7, hero.y - hero.size * 0.4 - size / 2)}px`;
  requestAnimationFrame(() => held.isConnected && keepAloft(held, id));
}

function holdUp(treasure) {
  const id = document.querySelector(".party .fighter:not(.down)")?.id.slice("fighter-".length);
  const hero = actor(id);
  if (!hero || hero.y < document.querySelector(".stage").getBoundingClientRect().top) return; // scrolled out of sight
  const held = make("div", "held-up");
  held.append(...treasure.cloneNode(true).children);
  const frames = [{ transform: "translateY(80%) scale(.1)", opacity: 0 }, { transform: "none", opacity: 1, offset: 0.15 }, { transform: "none", opacity: 1, offset: 0.92 }, { opacity: 0 }];
  show(held, hero, frames, { duration: 3200 });
  keepAloft(held, id);
  nudge(hero, [0, -hero.size * 0.15], { duration: 450 });
}

function act(passage, cue, lunged) {
  const [by, targets] = [actor(cue.by), (cue.at ?? []).map(actor).filter(Boolean)];
  if (["strike", "shot", "contest"].includes(cue.kind)) {
    if (!lunged.size && passage.querySelector("[data-roller]")) countPools(passage, cue);
    if (cue.kind !== "contest" && by && targets[0]) attack(cue, by, targets[0], !lunged.has(cue.by));
    lunged.add(cue.by);
  } else if (cue.kind === "use") {
    if (by) burst(by, `ring ${cue.tint ?? ""}`, 0);
    for (const each of targets) burst(each, `ring ${cue.tint ?? ""}`, IMPACT);
  } else if (cue.kind === "phase") {
    const shake = { translate: ["0", "-6px", "5px", "-3px", "0"], filter: ["brightness(1)", "brightness(.55)", "brightness(1)"] };
    document.querySelector(".theatre").animate(shake, { duration: 700, delay: IMPACT });
  } else if (cue.kind === "victory") {
    celebrate();
  } else {
    for (const each of targets) burst(each, { fall: "puff", status: "ring shadow", rise: "ring light" }[cue.kind], IMPACT + 150);
  }
}

function soundOf(line, cues) {
  const has = (...kinds) => cues.some((cue) => kinds.includes(cue.kind));
  if (line.querySelector(".treasure")) return "treasure";
  if (has("victory", "fall")) return has("victory") ? "victory" : "fall";
  if (has("strike", "shot")) return cues.some((cue) => ["strike", "shot"].includes(cue.kind) && !cue.missed) ? "hit" : "miss";
  return line.querySelector(".heal[data-hearts]") ? "heal" : undefined;
}

// A phase is part of the story, and the next blow would push it out of a phone's few lines of log.
export function proclaim(line) {
  const phases = [...line.querySelectorAll("[data-cue]")].filter((passage) => JSON.parse(passage.dataset.cue).kind === "phase");
  const stage = stageBox();
  if (!phases.length || !stage?.width || document.hidden) return;
  const banner = make("p", "proclaimed", phases.map((passage) => passage.textContent).join(" "));
  banner.style.maxWidth = `${stage.width - 24}px`;
  layer.querySelector(".proclaimed")?.remove();
  show(banner, { x: stage.left + stage.width / 2, y: stage.top + 40 }, { opacity: [0, 1, 1, 0], offset: [0, 0.04, 0.94, 1] }, { duration: 7000 });
}

export function perform(line) {
  if (document.hidden || line.querySelector(".undone")) return;
  const cued = [...line.querySelectorAll("[data-cue]")];
  const cues = cued.map((passage) => JSON.parse(passage.dataset.cue));
  const heard = soundOf(line, cues);
  if (heard) sound(heard, IMPACT);
  if (calm.matches || !stageBox()?.width) return;
  document.dispatchEvent(new CustomEvent("cued", { detail: cues })); // so that a stage that scrolls can show who is struck
  const lunged = new Set();
  cued.forEach((passage, n) => act(passage, cues[n], lunged));
  for (const { dataset } of line.querySelectorAll("[data-hearts]")) {
    const at = actor(dataset.fighter);
    if (at) float(dataset.hearts > 0 ? `+${dataset.hearts}` : dataset.hearts.replace("-", "−"), dataset.hearts > 0 ? "gain" : "loss", at);
  }
  if (line.querySelector(".arrival, .treasure")) layer.querySelector(".held-up")?.remove();
  if (line.querySelector(".treasure")) holdUp(line.querySelector(".treasure"));
}
