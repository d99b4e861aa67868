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
  text.value = rows.map((row) => row.join("")).join("\n");
  draw();
}

const markOn = ([x, y]) => read()[y]?.[x];
const speak = (square) => (document.getElementById("spoken").textContent = `${called(square)}: ${NAMES[markOn(square)] ?? "nothing"}.`);
// Drawing a thing on itself rubs it out.
const inkFor = (square) => (markOn(square) === brush.value ? "." : brush.value);

function paint([x, y], mark) {
  write(read().map((row, n) => row.map((each, m) => (n === y && m === x ? mark : each))));
  speak([x, y]);
}

// A finger scrolls the map, so only a mouse or a pen draws by dragging.
svg.addEventListener("pointerdown", (event) => {
  stroke = event.pointerType === "touch" || event.button ? null : inkFor(squareUnder(svg, event));
  if (stroke) paint(squareUnder(svg, event), stroke);
});
svg.addEventListener("pointermove", (event) => stroke && event.buttons && paint(squareUnder(svg, event), stroke));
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
    const [rows, size] = [read(), (input) => ({ length: Math.max(2, Math.min(40, input.value)) })];
    write(Array.from(size(down), (_, y) => Array.from(size(across), (_, x) => rows[y]?.[x] ?? ".")));
  });
}
text.addEventListener("input", draw);
Object.assign(svg, { role: "application", tabIndex: 0 });
draw();
