// The test bench plays its battles in slices. This asks for the next until there are no more, and through any outage.
import { ask, parsed } from "./requests.js";

const trouble = document.getElementById("bench-trouble");
const RETRY = 3000;

async function playSlice() {
  const form = document.getElementById("bench");
  if (!("next" in form.dataset)) return;
  let wait = RETRY;
  try {
    const { text } = await ask(form.getAttribute("action"), { body: new URLSearchParams(new FormData(form)) });
    const later = parsed(text).getElementById("bench");
    form.replaceWith(later);
    trouble.hidden = true;
    wait = Number(later.dataset.next ?? 0);
  } catch (error) {
    const goesOn = error.kind === "unanswered";
    trouble.hidden = false;
    trouble.querySelector("span").textContent = goesOn ? `${error.message} The bench goes on when it does.` : error.message;
    trouble.querySelector("button").hidden = goesOn;
    if (!goesOn) return;
  }
  setTimeout(playSlice, wait);
}

trouble.querySelector("button").addEventListener("click", () => {
  trouble.hidden = true;
  playSlice();
});
playSlice();
