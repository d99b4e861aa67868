// The map editor. The text of the squares is what is saved; this only draws on it.
import { bringIntoView, called, cursorOn, made, squareUnder, stepped } from "./squares.js";
import { drawTerrain } from "./terrain.js";

const form = document.getElementById("drawing");
const svg = form.querySelector("svg.map");
const terrain = form.querySelector("svg.terrain");
const { rows: text, brush, across, down, scenery } = form.elements;
const NAMES = { "#": "wall", ".": "floor", P: "party token", F: "foe token" };
const cursorMark = svg.appendChild(made("g", {}));
const read = () => text.value.split("\n").map((row) => [...row.replace(/\s/g, "").toUpperCase()]).filter((row) => row.length);
let cursor = [0, 0];
let stroke = null;
let isDragging = false;
let painted = null; // the last square of the stroke, unless it has left the map since
const undoButton = form.elements.undo;
const earlier = []; // the text before each stroke or change of size

function draw() {
  const rows = read().slice(0, 40);
  const [width, height] = [Math.min(rows[0]?.length ?? 2, 40), rows.length || 2];
  const discs = (mark) => rows.flatMap((row, y) => row.map((each, x) => (each === mark && x < width ? `M${x}.15 ${y}.5a.35 .35 0 1 1 0 .01z` : ""))).join("");
  const cell = Math.floor(Math.max(26, Math.min((svg.closest(".map-box").offsetWidth - 24) / width, 56)));
  for (const each of [svg, terrain]) each.setAttribute("viewBox", `0 0 ${width} ${height}`);
  Object.assign(svg.parentElement.style, { width: "auto", gridTemplateColumns: `var(--ruler) ${width * cell}px` });
  Object.assign(terrain.dataset, { rows: rows.map((row) => row.join("")).join(" "), scenery: scenery.value });
  drawTerrain(terrain);
  for (const [part, mark] of [[".party", "P"], [".foes", "F"]]) svg.querySelector(part).setAttribute("d", discs(mark));
  [across.value, down.value] = [width, height];
}

function write(rows) {
  text.value = rows.map((row) => [...row].join("")).join("\n");
  text.dispatchEvent(new Event("input", { bubbles: true }));
}

const markOn = ([x, y]) => read()[y]?.[x];
const speak = (square) => (document.getElementById("spoken").textContent = `${called(square)}: ${NAMES[markOn(square)] ?? "nothing"}.`);
// Drawing a thing on itself rubs it out.
const inkFor = (square) => (markOn(square) === brush.value ? "." : brush.value);

function remember() {
  earlier.push(text.value);
  undoButton.disabled = false;
}

// A quick drag skips squares between two events. The way between them goes by sides, since a wall has no gaps at its corners.
function way([x, y], [toX, toY]) {
  const [wide, tall, squares] = [Math.abs(toX - x), Math.abs(toY - y), [[x, y]]];
  for (let across = 0, down = 0; across < wide || down < tall; ) {
    if ((0.5 + across) / wide < (0.5 + down) / tall) across++;
    else down++;
    squares.push([x + Math.sign(toX - x) * across, y + Math.sign(toY - y) * down]);
  }
  return squares;
}

function paintTo(square, mark) {
  const rows = read();
  for (const [x, y] of way(painted ?? square, square)) if (rows[y]?.[x]) rows[y][x] = mark;
  painted = square;
  write(rows);
  speak(square);
}

function paint(square, mark) {
  remember();
  painted = square;
  paintTo(square, mark);
}

// A finger scrolls the map, so only a mouse or a pen draws by dragging.
svg.addEventListener("pointerdown", (event) => {
  stroke = event.pointerType === "touch" || event.button ? null : inkFor(squareUnder(svg, event));
  isDragging = Boolean(stroke);
  if (stroke) paint(squareUnder(svg, event), stroke);
});
const drag = (event) => isDragging && event.buttons && paintTo(squareUnder(svg, event), stroke);
svg.addEventListener("pointermove", drag);
svg.addEventListener("pointerleave", (event) => {
  drag(event);
  painted = null;
});
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => (isDragging = false));
svg.addEventListener("click", (event) => stroke || paint(squareUnder(svg, event), inkFor(squareUnder(svg, event))));
svg.addEventListener("keydown", (event) => {
  cursor = stepped(svg, cursor, event) ?? cursor;
  if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    paint(cursor, inkFor(cursor));
  }
  cursorMark.replaceChildren(...cursorOn(cursor));
  bringIntoView(svg, cursor);
  speak(cursor);
});
for (const side of [across, down]) {
  side.addEventListener("change", () => {
    if (!side.value || !side.validity.valid) {
      document.getElementById("spoken").textContent = `A side has ${side.min} to ${side.max} squares, so the map stays as it was.`;
      return draw();
    }
    const rows = read();
    remember();
    write(Array.from({ length: down.value }, (_, y) => Array.from({ length: across.value }, (_, x) => rows[y]?.[x] ?? ".")));
  });
  // Enter would save the map, cut to its new size unseen.
  side.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    side.blur();
  });
}
undoButton.addEventListener("click", () => {
  write(earlier.pop().split("\n"));
  undoButton.disabled = !earlier.length;
});
form.addEventListener("restored", draw);
text.addEventListener("input", draw);
scenery.addEventListener("change", draw);
svg.setAttribute("role", "application");
svg.setAttribute("tabindex", 0);
draw();
