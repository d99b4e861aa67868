// Moves about an adventure's map: arrow keys go between its parts, a mouse drags it, and a part is brought into view.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DRAG = 6; // pixels, beyond which a press is no click

function middleOf(element) {
  const box = element.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}

/** Scrolls the map, and nothing else, so that a part of it is in the middle. */
export function centre(part) {
  const view = part?.closest(".map-view");
  if (!view) return;
  const [[x, y], [viewX, viewY]] = [middleOf(part), middleOf(view)];
  view.scrollBy(x - viewX, y - viewY);
}

function nextFrom(part, [across, down]) {
  const [x, y] = middleOf(part);
  let [best, least] = [null, Infinity];
  for (const other of part.closest(".map-view").querySelectorAll("[tabindex]")) {
    const [otherX, otherY] = middleOf(other);
    const ahead = (otherX - x) * across + (otherY - y) * down;
    const cost = ahead + 3 * Math.abs((otherX - x) * down + (otherY - y) * across);
    if (ahead > DRAG && cost < least) [best, least] = [other, cost];
  }
  return best;
}

document.addEventListener("keydown", (event) => {
  const part = event.target.closest?.(".map-view svg [tabindex]");
  if (!part || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in ARROWS) nextFrom(part, ARROWS[event.key])?.focus();
  else if (event.key === "Enter" || event.key === " ") part.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  else return;
  event.preventDefault();
});

// A finger pans by itself.
document.addEventListener("pointerdown", (down) => {
  const view = down.target.closest(".map-view svg")?.parentElement;
  if (!view || down.pointerType !== "mouse" || down.button) return;
  const [left, top, drag] = [view.scrollLeft, view.scrollTop, new AbortController()];
  const until = { signal: drag.signal, capture: true };
  let hasMoved = false;
  addEventListener("pointermove", (move) => {
    const [across, along] = [move.clientX - down.clientX, move.clientY - down.clientY];
    hasMoved ||= Math.hypot(across, along) > DRAG;
    if (hasMoved) view.scrollTo(left - across, top - along);
  }, until);
  addEventListener("click", (click) => hasMoved && click.stopPropagation(), until);
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(() => drag.abort()), until);
});
