// The log, and the tabs that share the screen out between it, the stage and the DM's tools.
import { ask } from "../requests.js";
import { perform, proclaim } from "./spectacle.js";
import { showTimes } from "../times.js";

const table = document.getElementById("table");
const [log, scroll, newer, earlier, announced] = ["log", "scroll", "newer", "earlier", "announced"].map((id) => document.getElementById(id));
const wide = matchMedia("(min-width: 761px) and (min-height: 481px)");
const MOST_ANNOUNCED = 20;
let following = true;
let followedTo = 0;
let followedAt; // the log's size
let tallest = { width: 0, height: 0 }; // the screen with no keyboard on it

const sizeOfLog = () => `${scroll.clientWidth} ${scroll.clientHeight}`;

function follow() {
  following = true;
  scroll.scrollTop = scroll.scrollHeight;
  followedTo = scroll.scrollTop;
  followedAt = sizeOfLog();
  newer.hidden = true;
}

function showTab(name) {
  table.dataset.tab = name;
  const shown = wide.matches && ["stage", "map"].includes(name) ? "log" : name;
  for (const tab of table.querySelectorAll(".tabs button")) tab.ariaPressed = tab.dataset.tab === shown;
  if (following) follow();
}

// While an on-screen keyboard is up for the chat, the log has what is left of the screen. So has a riddle, for its answer.
function makeRoomToType() {
  const { width, height, scale } = visualViewport;
  if (scale > 1) return;
  if (width !== tallest.width || height > tallest.height) tallest = { width, height };
  const hasKeyboard = height < tallest.height * 0.8;
  table.classList.toggle("typing", hasKeyboard && document.activeElement.id === "message");
  table.classList.toggle("answering", hasKeyboard && Boolean(document.activeElement.closest(".riddle")));
  // Safari's keyboard covers the page instead of making it shorter.
  document.body.style.setProperty("--visible", `${height}px`);
  scrollTo(0, 0);
}

// Whoever points at a line that they may delete, or taps it, is offered the button. The keyboard has /delete.
function offerDeleting({ target }) {
  const line = target.closest("[data-by]");
  if (!line || line.querySelector(".unsay") || !["dm", line.dataset.by].includes(table.dataset.me)) return;
  log.querySelector(".unsay")?.remove();
  const button = `<button form="unsay" class="small unsay" name="line" value="${line.id.slice("line-".length)}" data-confirm="Delete this line for everyone?" aria-label="Delete this line" title="Delete this line">×</button>`;
  line.insertAdjacentHTML("beforeend", button);
}

// A screen reader hears a line without its dice and sums, and then whose turn it has become.
function announce(line) {
  const told = line.cloneNode(true);
  for (const each of told.querySelectorAll(".quiet, details > :not(summary), .dice, .help")) each.remove();
  const turn = line.querySelector(":not(.undone)[data-turn]")?.dataset.turn ?? "";
  const words = `${line.hidden ? "" : told.textContent} ${turn}`.trim().replace(/\s+/g, " ");
  if (words) announced.appendChild(document.createElement("p")).textContent = words;
}

export function appendLines(lines) {
  if (!lines.length) return;
  for (const [, html] of lines) {
    log.insertAdjacentHTML("beforeend", html);
    const line = log.lastElementChild;
    if (lines.length < 4) perform(line);
    if (lines.length <= MOST_ANNOUNCED) proclaim(line);
    announce(line);
  }
  showTimes();
  while (announced.children.length > MOST_ANNOUNCED) announced.firstChild.remove();
  if (following) follow();
  else if ([...log.children].slice(-lines.length).some((line) => !line.hidden)) newer.hidden = false;
}

export function reviseLines(lines) {
  for (const [number, html] of lines) {
    const target = document.getElementById(`line-${number}`);
    if (target) htmx.swap({ sourceElement: table, target, swap: "outerMorph", text: html }).then(showTimes);
  }
}

export function watchLog(url) {
  scroll.addEventListener("scroll", () => {
    // Our own scrolling is reported a frame late, when a turn's buttons may have pushed the end out of sight.
    if (following && scroll.scrollTop === followedTo) return;
    if (following && sizeOfLog() !== followedAt) return follow(); // the browser scrolled it, as its lines wrapped anew
    following = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 40;
    if (following) newer.hidden = true;
  });
  const resized = new ResizeObserver(() => following && follow());
  for (const box of [scroll, log]) resized.observe(box);
  log.addEventListener("mouseover", offerDeleting);
  log.addEventListener("mouseleave", () => log.querySelector(".unsay")?.remove());
  newer.addEventListener("click", follow);
  earlier.addEventListener("click", async () => {
    earlier.disabled = true;
    try {
      const { after, lines } = JSON.parse((await ask(`${url}earlier/?upto=${table.dataset.first}`)).text);
      const fromBottom = scroll.scrollHeight - scroll.scrollTop;
      log.insertAdjacentHTML("afterbegin", lines.map(([, html]) => html).join(""));
      showTimes();
      table.dataset.first = after;
      earlier.hidden = !after;
      scroll.scrollTop = scroll.scrollHeight - fromBottom;
    } catch (error) {
      const refusal = scroll.parentElement.querySelector(".refusal");
      refusal.textContent = error.message;
      refusal.dataset.kind = error.kind;
    } finally {
      earlier.disabled = false;
    }
  });
  for (const tab of table.querySelectorAll(".tabs button")) tab.addEventListener("click", () => showTab(tab.dataset.tab));
  wide.addEventListener("change", () => showTab(table.dataset.tab));
  showTab("stage");
  visualViewport.addEventListener("resize", makeRoomToType);
  for (const id of ["chat", "actions"]) {
    for (const event of ["focusin", "focusout"]) document.getElementById(id).addEventListener(event, makeRoomToType);
  }
  makeRoomToType();
}
