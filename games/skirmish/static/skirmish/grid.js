// The grid at the table. Which squares can be reached, by what path, and who is in range all come from the server.
import { choose } from "../js/table/turn.js";
import { holdStill, refreshBattlefield, showSquare, showTargets } from "./battlefield.js";
import { called, cursorOn, drawn, outline, squareOf, squareUnder, stepped } from "./squares.js";

const table = document.getElementById("table");
const $ = (id) => document.getElementById(id);
const HINTS = { walls: "Tap squares to wall or clear them.", tokens: "Tap a token, then a square." };
let cursor = null;
let picked = null; // the square whose path is shown
let mode = ""; // the DM's: "walls" or "tokens"
let toggled = new Map();
let lifted = null;
let aimedAt = ""; // the targets that were last brought into view
let version; // of the battle that the caption speaks of

const idOf = (token) => token.id.slice("token-".length);
const tokenOn = (square) => $("grid").querySelector(`.token[data-at="${square}"]`);
const isWall = ([x, y]) => table.querySelector(".terrain").dataset.rows.split(" ")[y][x] === "#";

function wallsInWords() {
  const cleared = [...toggled.values()].filter(isWall).length;
  const built = toggled.size - cleared;
  if (built && cleared) return `Build ${built}, clear ${cleared}`;
  return `${built ? "Build" : "Clear"} ${toggled.size} ${toggled.size === 1 ? "wall" : "walls"}`;
}

// A plain move is lit while nothing else is chosen.
function walking() {
  if (mode) return null;
  const open = table.querySelector(".aims:not([hidden])");
  const aims = open ?? table.querySelector("#turn[data-mine] .aims[id$=':move']");
  const button = aims?.querySelector("[data-squares]");
  if (!button) return null;
  const strides = new Map(JSON.parse(button.dataset.squares).map(([to, via, inRange]) => [`${to}`, { to, via, inRange }]));
  return { button, strides, option: open ? null : aims.id.slice("aims-".length) };
}

function pathTo(strides, end) {
  const path = [end];
  while (strides.has(`${path[0]}`)) path.unshift(strides.get(`${path[0]}`).via);
  return path;
}

function refresh() {
  const svg = $("grid");
  if (!svg) return;
  refreshBattlefield();
  if (!$("build")) mode = "";
  const latest = $("map-tools").elements.version.value;
  if (version !== latest) $("spoken").textContent = HINTS[mode] ?? "";
  version = latest;
  const walk = walking();
  const marks = [];
  let inRange = [...table.querySelectorAll(".fighter.in-reach")].map((card) => card.id.slice("fighter-".length));
  if (inRange.length && aimedAt !== `${inRange}`) showTargets(inRange.map((id) => $(`token-${id}`)).filter(Boolean));
  aimedAt = `${inRange}`;
  if (walk) {
    const lit = [...walk.strides.values()].filter((each) => each.inRange).map((each) => each.to);
    marks.push(drawn("lit", outline(lit)), drawn("footholds", lit.map(([x, y]) => `M${x}.5 ${y}.5h.001`).join("")));
  }
  const stride = walk && !walk.option && walk.strides.get(`${picked}`);
  if (stride?.inRange) {
    const path = pathTo(walk.strides, picked);
    inRange = stride.inRange;
    marks.push(drawn("picked", outline([picked])), drawn("route", `M${path.map(([x, y]) => `${x + 0.5} ${y + 0.5}`).join("L")}`));
    walk.button.value = JSON.stringify({ ...JSON.parse(walk.button.value), to: picked });
    walk.button.textContent = `${walk.button.dataset.verb} to ${called(picked)} (${path.length - 1})`;
  } else {
    picked = null;
    if (walk) walk.button.textContent = "Tap a lit square";
  }
  if (walk) walk.button.disabled = !picked;
  if (mode === "walls") marks.push(drawn("planned", outline([...toggled.values()])));
  $("cursor").replaceChildren(...(cursor ? cursorOn(cursor) : []));
  $("marks").replaceChildren(...marks);
  for (const token of svg.querySelectorAll(".token")) token.classList.toggle("in-range", inRange.includes(idOf(token)) || idOf(token) === lifted);
  for (const button of table.querySelectorAll("[data-mode]")) button.setAttribute("aria-pressed", button.dataset.mode === mode);
  if ($("build")) {
    $("build").hidden = !(mode === "walls" && toggled.size);
    $("build").textContent = wallsInWords();
    $("build").value = JSON.stringify({ type: "ToggleWalls", squares: [...toggled.values()] });
  }
}

function speak(square) {
  const stride = walking()?.strides.get(`${square}`);
  const names = (stride?.inRange ?? []).map((id) => $(`token-${id}`).dataset.name);
  const what = tokenOn(square)?.dataset.name ?? (isWall(square) ? "wall" : stride?.inRange ? "in reach" : "floor");
  const plan = toggled.has(`${square}`) ? `, to become ${isWall(square) ? "floor" : "a wall"}` : "";
  const own = tokenOn(square)?.matches(".own") ? " (you)" : "";
  $("spoken").textContent = `${called(square)}: ${what}${own}${plan}.${names.length ? ` In range from there: ${names.join(", ")}.` : ""}`;
}

function edit(square, token) {
  if (mode === "walls") {
    if (!token && !toggled.delete(`${square}`)) toggled.set(`${square}`, square);
  } else if (token) {
    lifted = idOf(token);
  } else if (lifted) {
    $("build").value = JSON.stringify({ type: "PutAt", fighter: lifted, to: square });
    $("map-tools").requestSubmit($("build"));
  }
}

// The first tap on a lit square shows the path, and the second takes it.
function tap(square) {
  const token = tokenOn(square);
  const walk = walking();
  holdStill();
  if (mode) edit(square, token);
  speak(square);
  if (mode) return refresh();
  if (token) {
    const card = $(`fighter-${idOf(token)}`);
    (card.classList.contains("in-reach") ? card : card.querySelector("a")).click();
  } else if (walk?.strides.get(`${square}`)?.inRange) {
    if (`${picked}` === `${square}`) return $("turn").requestSubmit(walk.button);
    picked = square;
    if (walk.option) choose(walk.option, { keepFocus: true });
  }
  refresh();
}

table.addEventListener("click", (event) => {
  const chosen = event.target.closest("[data-mode]")?.dataset.mode;
  if (event.target.closest("#grid")) {
    cursor = null;
    tap(squareUnder($("grid"), event));
  } else if (chosen) {
    mode = chosen === mode ? "" : chosen;
    $("spoken").textContent = HINTS[mode] ?? "";
    toggled = new Map();
    lifted = null;
    refresh();
  }
});
table.addEventListener("submit", (event) => {
  if (event.target.id !== "map-tools") return;
  // After the table has read the form.
  setTimeout(() => {
    toggled = new Map();
    lifted = null;
    refresh();
  });
});
table.addEventListener("keydown", (event) => {
  const svg = event.target.closest("#grid");
  if (!svg) return;
  const acting = svg.querySelector(".acting");
  const from = cursor ?? (acting ? squareOf(acting) : [0, 0]);
  const to = stepped(svg, from, event);
  if (to) {
    cursor = to;
    speak(to);
    showSquare(to);
    refresh();
  } else if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    tap(from);
  }
});
table.addEventListener("aimed", refresh);
refresh();
