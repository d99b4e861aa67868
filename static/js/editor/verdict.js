// Keeps the checker's verdict up with the adventure, by requests of its own, and has it point at the map.
import { ask } from "../requests.js";

const root = document.getElementById("editor");
const box = document.getElementById("verdict");
let verdict = { rooms: [], doors: [] };
let wanted;
let isBusy = false;

export function point() {
  const [rooms, doors] = [new Set(verdict.rooms), new Set(verdict.doors)];
  for (const part of root.querySelectorAll("[data-room], [data-scene], [data-door]")) {
    const { room, scene, door } = part.dataset;
    part.classList.toggle("pointed", rooms.has(room ?? scene) || doors.has(door));
  }
}

export async function judge(version) {
  wanted = version;
  if (isBusy) return;
  box.ariaBusy = !(verdict.version >= wanted);
  if (verdict.version >= wanted) return;
  isBusy = true;
  let pause = 0;
  try {
    const fresh = JSON.parse((await ask(root.dataset.verdict)).text);
    if (fresh.html !== verdict.html) box.innerHTML = fresh.html;
    verdict = fresh;
    point();
  } catch {
    pause = 5000; // the old verdict stays, and is drawn as out of date
  }
  setTimeout(() => {
    isBusy = false;
    judge(wanted);
  }, pause);
}
