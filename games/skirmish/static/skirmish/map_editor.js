// The map editor. The text of the squares is what is saved; this only draws on it.
import { bringIntoView, called, drawn, outline, squareUnder, stepped } from "./squares.js";

const form = document.getElementById("drawing");
const svg = form.querySelector("svg.map");
const { rows: text, brush, across, down } = form.elements;
const NAMES = { "#": "wall", ".": "floor", P: "party token", F: "foe token" };
const cursorMark = svg.appendChild(drawn("cursor", ""));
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
  const marked = (mark) => outline(rows.flatMap((row, y) => row.flatMap((each, x) => (each === mark ? [[x, y]] : []))));
  const lines = (count, line) => Array.from({ length: count + 1 }, (_, n) => line(n)).join("");
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.style.width = `${width * Math.floor(Math.max(26, Math.min(svg.parentElement.offsetWidth / width, 48)))}px`;
  for (const each of svg.querySelectorAll(".ground, image")) Object.entries({ width, height }).forEach(([name, size]) => each.setAttribute(name, size));
  svg.querySelector(".lines").setAttribute("d", lines(width, (x) => `M${x} 0v${height}`) + lines(height, (y) => `M0 ${y}h${width}`));
  for (const [part, mark] of [[".walls", "#"], [".party", "P"], [".foes", "F"]]) svg.querySelector(part).setAttribute("d", marked(mark));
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
  cursorMark.setAttribute("d", outline([cursor]));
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
Object.assign(svg, { role: "application", tabIndex: 0 });
draw();
