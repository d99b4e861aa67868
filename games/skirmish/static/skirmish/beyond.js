// Points to the fighters who are scrolled out of view: an arrowhead on the map's edge for each, and a button to the foes.
import { squareOf } from "./squares.js";

const INSET = 7; // pixels from the edge to the middle of an arrowhead
const ARROWS = "→↘↓↙←↖↑↗";
const clamped = (value, least, most) => Math.max(least, Math.min(value, most));

function outOfView(box) {
  const [frame, grid] = [box.getBoundingClientRect(), box.querySelector("#grid")];
  const map = grid.getBoundingClientRect();
  const cell = map.width / grid.viewBox.baseVal.width;
  const ruler = box.querySelector(".row-names").offsetWidth;
  return [...box.querySelectorAll(".token:not(.down)")]
    .map((token) => {
      const [column, row] = squareOf(token);
      const [x, y] = [map.left - frame.left + (column + 0.5) * cell, map.top - frame.top + (row + 0.5) * cell];
      const [left, top] = [clamped(x, ruler, box.clientWidth), clamped(y, ruler, box.clientHeight)];
      return { token, left, top, far: Math.hypot(x - left, y - top), turns: Math.atan2(y - top, x - left) / 2 / Math.PI };
    })
    .filter((each) => each.far > 0);
}

function arrowhead(box, { token, left, top, turns }) {
  const mark = document.createElement("i");
  mark.classList.toggle("party", token.matches(".party"));
  mark.classList.toggle("foes", token.matches(".foes"));
  mark.style.left = `${Math.min(left, box.clientWidth - INSET)}px`;
  mark.style.top = `${Math.min(top, box.clientHeight - INSET)}px`;
  mark.style.transform = `rotate(${turns}turn)`;
  return mark;
}

export function markBeyond(box) {
  const unseen = box.offsetWidth ? outOfView(box) : [];
  document.getElementById("beyond").replaceChildren(...unseen.map((each) => arrowhead(box, each)));
  const foes = unseen.filter(({ token }) => token.matches(".foes")).sort((one, other) => one.far - other.far);
  const button = document.getElementById("find-foes");
  button.hidden = !foes.length;
  if (!foes.length) return;
  const count = `${foes.length} ${foes.length === 1 ? "foe" : "foes"}`;
  button.textContent = `${count} ${ARROWS[Math.round(foes[0].turns * 8 + 8) % 8]}`;
  button.setAttribute("aria-label", `${count} out of view: show the nearest`);
  button.dataset.token = foes[0].token.id;
}
