// What the table's grid and the map editor share: squares under a finger, a cursor for the keyboard, and their names.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const columnName = (x) => `${x > 25 ? "A" : ""}${String.fromCharCode(65 + (x % 26))}`;
export const called = ([x, y]) => `${columnName(x)}${y + 1}`;
export const squareOf = (token) => token.dataset.at.split(",").map(Number);
export const outline = (squares) => squares.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");

function onMap(svg, [x, y]) {
  const { width, height } = svg.viewBox.baseVal;
  return [Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(y, height - 1))];
}

export function squareUnder(svg, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  return onMap(svg, [Math.floor(x), Math.floor(y)]);
}

// Where a key takes the cursor, or nothing if it is no arrow.
export function stepped(svg, [x, y], event) {
  if (!ARROWS[event.key]) return null;
  event.preventDefault();
  return onMap(svg, [x + ARROWS[event.key][0], y + ARROWS[event.key][1]]);
}

export function made(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export const drawn = (name, d) => made("path", { class: name, d });
// Light on dark, to show on any floor.
export const cursorOn = (square) => [drawn("cursor edge", outline([square])), drawn("cursor", outline([square]))];

export function bringIntoView(svg, [x, y]) {
  const box = svg.closest(".map-box");
  const ruler = box.querySelector(".row-names").offsetWidth;
  const cell = svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
  const within = (now, at, size) => Math.min(Math.max(now, (at + 1) * cell + Math.min(cell, (size - cell) / 2) - size), at * cell - Math.min(cell, (size - cell) / 2));
  box.scrollTo(within(box.scrollLeft, x, box.clientWidth - ruler), within(box.scrollTop, y, box.clientHeight - ruler));
}
