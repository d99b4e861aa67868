// The grid at the table. Which squares can be reached, by what path, and who is in range all come from the server.
import { choose } from "../js/turn.js";
import { bringIntoView, called, drawn, outline, squareUnder, stepped } from "./squares.js";

const table = document.getElementById("table");
const $ = (id) => document.getElementById(id);
const FINGER = 34; // pixels to a square when zoomed
let zoomed; // left to the map's size until the reader chooses
let cursor = null;
let picked = null; // the square whose path is shown
let mode = ""; // the DM's: "walls" or "tokens"
let toggled = new Map();
let lifted = null;
let followed = "";
let version; // of the battle that the caption speaks of

const at = (token) => token.dataset.at.split(",").map(Number);
const idOf = (token) => token.id.slice("token-".length);
const tokenOn = (square) => $("grid").querySelector(`.token[data-at="${square}"]`);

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

function resize(svg) {
  const { width, height } = svg.viewBox.baseVal;
  const tall = innerHeight * (innerWidth > 760 ? 0.52 : 0.38);
  const fit = Math.min(svg.parentElement.offsetWidth / width, tall / height, 64);
  if (!fit) return;
  const isZoomed = zoomed ?? fit < 24;
  const cell = Math.floor(isZoomed ? Math.max(FINGER, fit * (zoomed ? 1.4 : 1)) : fit);
  table.style.setProperty("--map-width", `${cell * width}px`);
  table.style.setProperty("--map-height", `${Math.ceil(tall)}px`);
  $("zoom").ariaPressed = isZoomed;
}

function refresh() {
  const svg = $("grid");
  if (!svg) return;
  resize(svg);
  if (!$("build")) mode = "";
  const latest = $("map-tools").elements.version.value;
  if (version !== latest && !mode) $("spoken").textContent = "";
  version = latest;
  const walk = walking();
  const marks = [];
  let inRange = [...table.querySelectorAll(".fighter.in-reach")].map((card) => card.id.slice("fighter-".length));
  if (walk) marks.push(drawn("lit", outline([...walk.strides.values()].filter((each) => each.inRange).map((each) => each.to))));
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
  if (cursor) marks.push(drawn("cursor", outline([cursor])));
  $("marks").replaceChildren(...marks);
  for (const token of svg.querySelectorAll(".token")) token.classList.toggle("in-range", inRange.includes(idOf(token)) || idOf(token) === lifted);
  for (const button of table.querySelectorAll("[data-mode]")) button.ariaPressed = button.dataset.mode === mode;
  if ($("build")) {
    $("build").hidden = !(mode === "walls" && toggled.size);
    $("build").textContent = `Change ${toggled.size}`;
    $("build").value = JSON.stringify({ type: "ToggleWalls", squares: [...toggled.values()] });
  }
  const acting = svg.querySelector(".acting");
  if (acting && svg.checkVisibility() && followed !== `${acting.id} ${acting.dataset.at}`) {
    followed = `${acting.id} ${acting.dataset.at}`;
    bringIntoView(svg, at(acting), 4);
  }
}

function speak(square) {
  const stride = walking()?.strides.get(`${square}`);
  const names = (stride?.inRange ?? []).map((id) => $(`token-${id}`).dataset.name);
  const isWall = $("grid").dataset.rows.split(" ")[square[1]][square[0]] === "#";
  const what = tokenOn(square)?.dataset.name ?? (isWall ? "wall" : stride?.inRange ? "in reach" : "floor");
  $("spoken").textContent = `${called(square)}: ${what}.${names.length ? ` In range from there: ${names.join(", ")}.` : ""}`;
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
  speak(square);
  if (mode) {
    edit(square, token);
  } else if (token) {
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
    $("spoken").textContent = { walls: "Tap squares to wall or clear them.", tokens: "Tap a token, then a square." }[mode] ?? "";
    toggled = new Map();
    lifted = null;
    refresh();
  } else if (event.target.closest("#zoom")) {
    zoomed = $("zoom").ariaPressed !== "true";
    followed = "";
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
  const from = cursor ?? (acting ? at(acting) : [0, 0]);
  const to = stepped(svg, from, event);
  if (to) {
    cursor = to;
    speak(to);
    bringIntoView(svg, to);
    refresh();
  } else if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    tap(from);
  }
});
table.addEventListener("aimed", refresh);
new ResizeObserver(refresh).observe($("stage"));
