// Asks for today's dungeon to be made as soon as its page is open, and shows the way in once it is.
import { ask, parsed } from "./requests.js";

const form = document.getElementById("digging");
const trouble = form.querySelector("[role=alert]");
const again = form.querySelector("button");
const AGAIN = 2500;
const PATIENCE = 100000; // the one request that makes the dungeon waits for it

async function dig() {
  try {
    const { text } = await ask(form.getAttribute("action"), { body: new URLSearchParams(), patience: PATIENCE });
    const page = parsed(text);
    trouble.textContent = "";
    if (page.getElementById("digging")) return setTimeout(dig, AGAIN);
    // The day may have ended meanwhile, or the owner turned it off.
    if (page.querySelector("h1").textContent !== document.querySelector("h1").textContent) return location.replace(location.pathname);
    document.getElementById("way-in").replaceWith(page.getElementById("way-in"));
    document.getElementById("dug").textContent = "The dungeon is ready.";
  } catch (error) {
    const goesOn = error.kind === "unanswered";
    trouble.textContent = goesOn ? `${error.message} This goes on when it does.` : error.message;
    again.hidden = goesOn;
    if (goesOn) setTimeout(dig, AGAIN);
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  again.hidden = true;
  dig();
});
dig();
