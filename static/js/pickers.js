// The search box of a long list of choices. What is chosen stays, and the rest gives way to what was found.
import { ask, parsed } from "./requests.js";

const listIn = (picker) => picker.querySelector("[data-choices], select");
const control = (choice) => (choice.matches("option") ? choice : choice.querySelector("input"));
const isCount = (choice) => control(choice).type === "number";
const identity = (choice) => (isCount(choice) ? control(choice).name : control(choice).value);
const isChosen = (choice) => (isCount(choice) ? Number(control(choice).value) : control(choice).checked || choice.selected || !identity(choice));
let timer;

async function search(box) {
  const [picker, words] = [box.closest("[data-picker]"), box.value];
  const status = picker.querySelector("[data-found]");
  let page;
  try {
    page = parsed((await ask(`${box.dataset.find}&q=${encodeURIComponent(words)}`)).text);
  } catch (error) {
    status.textContent = error.message;
    return;
  }
  if (box.value !== words) return;
  const list = listIn(picker);
  const found = [...listIn(page).children].filter(identity);
  for (const choice of [...list.children]) if (!isChosen(choice)) choice.remove();
  const kept = new Set([...list.children].map(identity));
  for (const choice of found.filter((each) => !kept.has(identity(each)))) {
    if (choice.matches("label")) {
      control(choice).name = picker.dataset.picker;
      control(choice).removeAttribute("id");
    }
    list.append(choice);
  }
  // A redraw at the table would put the first few back.
  picker.setAttribute("hx-morph-skip", "");
  list.dataset.grown = "";
  const count = page.querySelector("[data-find]") ? `The first ${found.length}; type more to narrow it` : `${found.length || "Nothing"} found`;
  status.textContent = `${count}${found.length && list.matches("select") ? ", in the list below" : ""}.`;
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-find]")) return;
  clearTimeout(timer);
  timer = setTimeout(search, 150, target);
});
// A draft brings back what was chosen, in the list as its last search left it.
document.addEventListener("restored", ({ target }) => {
  for (const box of target.querySelectorAll("[data-picker]:has(> [data-grown]) [data-find]")) search(box);
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-find]")) event.preventDefault();
});
