// A room between battles: taps on its map and its stage, the party kept in view, and what its people say.
import { centre } from "../map.js";
import { ask } from "../requests.js";

const MOST_TOLD = 6;

const table = document.getElementById("table");
const shown = new WeakMap(); // the address of the large map that a holder shows, or is waiting for
const centred = new WeakMap(); // what each map was last centred for
let waiting = []; // the ids of the room, and of what waits in it
let lastVisit = ""; // the ids of a room and of the line that told it, which may come in either order
let hadFocus = false; // whether the keyboard was last on one of the room's buttons

// The reader may look about freely, until the party moves. A map that shrinks keeps the party if it showed it.
function keepPartyInView() {
  const view = document.getElementById("map-view");
  const here = view?.querySelector("[tabindex='0']");
  const now = `${here?.id} ${here?.ownerSVGElement.getAttribute("viewBox")} ${view?.offsetWidth}`;
  if (!view?.clientHeight || !here) return;
  const before = centred.get(view);
  const depth = here.getBoundingClientRect().bottom - view.getBoundingClientRect().top;
  const isCutOff = depth > view.clientHeight && depth <= before?.height;
  centred.set(view, { now, height: view.clientHeight });
  if (before?.now !== now || isCutOff) centre(here);
}

// A phone has room for two lines of the log, so what was told since the party came in is repeated under the room's text.
function repeatWhatWasTold() {
  const told = table.querySelector(".told");
  if (!told) return;
  const story = [...document.querySelectorAll("#log :is(.say.dm, .narration, .leaflet)")];
  const arrival = story.findLast((line) => line.matches(".arrival"));
  const visit = `${told.id} ${arrival?.closest("li").id}`;
  const isNewRoom = visit !== lastVisit;
  lastVisit = visit;
  const lines = story.slice(story.indexOf(arrival) + 1).slice(-MOST_TOLD);
  const [had, ids] = [[...told.children].map((copy) => copy.dataset.line), lines.map((line) => line.closest("li").id)];
  if (String(had) === String(ids)) return;
  told.replaceChildren(...lines.map((line) => line.cloneNode(true)));
  ids.forEach((id, index) => (told.children[index].dataset.line = id));
  for (const link of told.querySelectorAll("a, button, summary")) link.tabIndex = -1;
  const news = told.children[ids.findIndex((id) => !had.includes(id))];
  // On arriving, the room's own text comes first.
  if (news?.offsetParent && !isNewRoom) told.parentElement.scrollTop = news.offsetTop - 4;
}

async function fetchLargeMap() {
  const holder = document.getElementById("chart-holder");
  const address = holder?.dataset.address;
  if (!holder || shown.get(holder) === address) return;
  shown.set(holder, address);
  if (!address) return;
  try {
    const { text } = await ask(address);
    if (shown.get(holder) === address) await htmx.swap({ sourceElement: table, target: holder, swap: "innerMorph", text });
    keepPartyInView();
  } catch {
    shown.delete(holder);
    setTimeout(fetchLargeMap, 3000);
  }
}

// On a phone the buttons scroll, and what newly waits for the reader is at their top.
function showWhatWaits() {
  const now = [...table.querySelectorAll(".telling, #checks li, .riddle, .proposal")].map((each) => each.id);
  const isTyping = document.activeElement.matches(".riddle input");
  if (now.some((id) => !waiting.includes(id)) && !isTyping) table.querySelector(".dock").scrollTop = 0;
  waiting = now;
}

function refresh() {
  showWhatWaits();
  fetchLargeMap();
  keepPartyInView();
  repeatWhatWasTold();
  if (table.dataset.tab === "map" && !document.getElementById("bearings")) table.querySelector(".tabs [data-tab=stage]").click();
  // A door's button goes with its room, and the keyboard would be back at the top of the page.
  if (hadFocus && document.activeElement === document.body) document.getElementById("actions").focus({ preventScroll: true });
}

function walkTo({ room, jump }) {
  if (jump && !confirm(`No open way leads to ${jump}. Put the party there anyway?`)) return;
  const button = document.querySelector("#walk button");
  button.value = button.dataset.prefix + room;
  button.click();
}

// A figure stands for its button. The DM is shown its row.
function point(id) {
  const row = document.getElementById(`about-${id}`);
  if (row) {
    row.open = true;
    row.scrollIntoView({ block: "nearest" });
    return;
  }
  document.getElementById(`answer-${id}`)?.focus();
  (document.getElementById(`shop-${id}`) ?? document.getElementById(`do-deed-${id}`))?.click();
}

table.addEventListener("click", ({ target, detail }) => {
  const [room, figure] = [target.closest("[data-room]"), target.closest("[data-thing]")];
  if (detail > 1) return;
  if (room && !room.matches(".here")) walkTo(room.dataset);
  if (figure) point(figure.dataset.thing);
  if (target.closest(".tabs")) keepPartyInView();
  if (target.closest("#walks button")) target.closest("#walks").open = false;
});
table.addEventListener("toggle", ({ target }) => target.matches("#walks[open]") && target.scrollIntoView({ block: "nearest" }), true);
table.addEventListener("change", ({ target }) => target.id === "map-fits" && centre(document.querySelector(".map-room[tabindex='0']")));
table.addEventListener("focusin", ({ target }) => (hadFocus = target.matches("#camp-actions :focus-visible, #script :focus-visible")));
document.addEventListener("pointerdown", () => (hadFocus = false));
// As with the chat box: if the keyboard closed, the button would move from under the finger.
table.addEventListener("mousedown", (event) => event.target.closest(".answering .riddle button") && event.preventDefault());
table.addEventListener("refreshed", refresh);
addEventListener("resize", keepPartyInView);

// What a person has just said hangs over the stage for a while.
new MutationObserver((changes) => {
  const added = changes.flatMap((change) => [...change.addedNodes]);
  const said = added.includes(document.getElementById("log").lastElementChild) && added.findLast((line) => line.matches?.(":has(.voiced)"));
  if (said) document.querySelector(".bubble")?.replaceChildren(said.querySelector(".voiced").cloneNode(true));
  repeatWhatWasTold();
}).observe(document.getElementById("log"), { childList: true });
table.addEventListener("animationend", ({ target }) => target.matches(".bubble > *") && target.remove());

refresh();
