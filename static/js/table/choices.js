// A redraw fits a select's options in by their place. This keeps the reader's choice on what they chose.
const table = document.getElementById("table");
const chosen = new WeakMap();

function remember(select) {
  const [option] = select.selectedOptions;
  if (option) chosen.set(select, { value: option.value, label: option.text });
  select.setCustomValidity("");
}

function restore(select) {
  const { value, label } = chosen.get(select);
  const isOffered = [...select.options].some((option) => option.value === value && !("gone" in option.dataset));
  if (!isOffered && !select.querySelector("[data-gone]")) {
    select.prepend(new Option(`${label} (no longer a choice)`, value));
    select.options[0].dataset.gone = "";
  }
  select.value = value;
  select.setCustomValidity(isOffered ? "" : `${label} is no longer a choice. Choose again.`);
}

table.addEventListener("change", ({ target }) => {
  if (!target.matches("select")) return;
  target.querySelector("[data-gone]:not(:checked)")?.remove();
  remember(target);
});
table.addEventListener("restored", ({ target }) => {
  for (const option of target.querySelectorAll("option:checked:not([selected])")) remember(option.closest("select"));
});
// In a pop-up, leaving what it showed at first is a choice too. In a panel that is a proposal, which may change.
table.addEventListener("htmx:before:swap", () => {
  for (const select of table.querySelectorAll("dialog select")) if (!chosen.has(select)) remember(select);
});
table.addEventListener("htmx:after:swap", () => {
  for (const select of table.querySelectorAll("select")) if (chosen.has(select)) restore(select);
});
