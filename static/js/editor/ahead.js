// Keeps what is typed between a tap and its answer, for the field that the answer puts the cursor in.
import { FIELDS, isText } from "./fields.js";

let keys = null; // a list while a tap waits

export const listen = () => (keys ??= []);

export function goOnFrom(field) {
  const texts = [...document.querySelectorAll("#pane :is(textarea, [type=text])")].filter((each) => !each.closest("details:not([open])"));
  texts[texts.indexOf(field) + 1]?.focus();
}

export function typeOut() {
  const typed = keys ?? [];
  keys = null;
  for (const key of typed) {
    const field = document.activeElement;
    if (!field.matches("textarea, [type=text]")) return;
    if (key === "Enter" && field.type === "text") {
      goOnFrom(field);
      continue;
    }
    const { selectionStart: start, selectionEnd: end } = field;
    if (key === "Backspace") field.setRangeText("", start === end ? Math.max(0, start - 1) : start, end, "end");
    else field.setRangeText(key === "Enter" ? "\n" : key, start, end, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

// It captures, since the map and a button have their own uses for letters, Space and Enter.
addEventListener(
  "keydown",
  (event) => {
    const { key, target } = event;
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey); // both together are AltGr
    if (!keys || isShortcut || (target.matches(FIELDS) && (isText(target) || target.matches("select")))) return;
    if ([" ", "Enter", "Backspace"].includes(key) ? !keys.length : [...key].length > 1) return;
    event.preventDefault();
    event.stopPropagation();
    keys.push(key);
  },
  { capture: true },
);
