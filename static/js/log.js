// The log, the tabs that can hide it, and what a new line does on the stage.
import { ask } from "./requests.js";

const table = document.getElementById("table");
const [log, scroll, unread, newer, earlier, latest, announced] =
  ["log", "scroll", "unread", "newer", "earlier", "latest", "announced"].map((id) => document.getElementById(id));
const wide = matchMedia("(min-width: 761px)");
const MOST_ANNOUNCED = 20;
const textOf = (elements) => elements.map((each) => each.textContent.trim().replace(/\s+/g, " ")).join(" ");
let following = true;
let followedTo = 0;
let unseen = 0;

function follow() {
  following = true;
  scroll.scrollTop = scroll.scrollHeight;
  followedTo = scroll.scrollTop;
  newer.hidden = true;
}

function showTab(name) {
  table.dataset.tab = name;
  const shown = wide.matches && name === "stage" ? "log" : name;
  for (const tab of table.querySelectorAll(".tabs button")) tab.ariaPressed = tab.dataset.tab === shown;
  if (scroll.offsetParent) {
    unseen = 0;
    unread.hidden = true;
    if (following) follow();
  }
}

function animate({ fighter, hearts }) {
  const card = document.getElementById(`fighter-${fighter}`);
  if (!card?.offsetParent || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  if (hearts < 0) card.animate({ translate: ["0", "-6px", "5px", "-3px", "0"] }, 300);
  const { offsetLeft: left, offsetTop: top, offsetWidth: width } = card;
  const number = document.createElement("span");
  number.className = hearts > 0 ? "float gain" : "float";
  number.textContent = hearts > 0 ? `+${hearts}` : hearts.replace("-", "−");
  number.ariaHidden = true;
  Object.assign(number.style, { left: `${left + width * (0.4 + Math.random() * 0.3)}px`, top: `${top + 10}px` });
  card.offsetParent.append(number);
  number.animate({ translate: ["0 0", "0 -2rem"], opacity: [1, 1, 0] }, 1200).onfinish = () => number.remove();
}

// Whoever points at a line that they may delete, or taps it, is offered the button. The keyboard has /delete.
function offerDeleting({ target }) {
  const line = target.closest("[data-by]");
  if (!line || line.querySelector(".unsay") || !["dm", line.dataset.by].includes(table.dataset.me)) return;
  log.querySelector(".unsay")?.remove();
  const button = `<button form="unsay" class="small unsay" name="line" value="${line.id.slice("line-".length)}" data-confirm="Delete this line for everyone?" aria-label="Delete this line" title="Delete this line">×</button>`;
  line.insertAdjacentHTML("beforeend", button);
}

export function appendLines(lines) {
  if (!lines.length) return;
  for (const [, html] of lines) {
    log.insertAdjacentHTML("beforeend", html);
    const line = log.lastElementChild;
    if (lines.length < 4) for (const passage of line.querySelectorAll("[data-hearts]")) animate(passage.dataset);
    const told = [...line.querySelectorAll(":is(summary, p:not(details *)):not(.quiet *)")];
    const gist = told.filter((each) => !each.matches(":is(.turn, .round) *, .leaflet p:not(.name), .title, .privacy"));
    if (gist.length) latest.textContent = textOf(gist);
    announced.appendChild(document.createElement("p")).textContent = textOf(told);
  }
  while (announced.children.length > MOST_ANNOUNCED) announced.firstChild.remove();
  if (!scroll.offsetParent) {
    unread.textContent = unseen += lines.length;
    unread.hidden = false;
  } else if (following) {
    follow();
  } else {
    newer.hidden = false;
  }
}

export function reviseLines(lines) {
  for (const [number, html] of lines) {
    const target = document.getElementById(`line-${number}`);
    if (target) htmx.swap({ sourceElement: table, target, swap: "outerMorph", text: html });
  }
}

export function watchLog(url) {
  scroll.addEventListener("scroll", () => {
    // Our own scrolling is reported a frame late, when a turn's buttons may have pushed the end out of sight.
    if (!scroll.offsetParent || (following && scroll.scrollTop === followedTo)) return;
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
}
