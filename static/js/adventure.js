// On an adventure's page, a room of the map leads to its chapter, and a button prints it all.

import "./map.js";

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
  const key = event.target.closest("[data-room]")?.dataset.room;
  const chapter = key && [...document.querySelectorAll("[data-chapter]")].find((each) => each.dataset.chapter === key);
  if (chapter) location.assign(`#${chapter.id}`);
});

document.querySelector("[data-print]").hidden = false;
// Figures that have not been scrolled to would be blank on paper.
addEventListener("beforeprint", () => document.querySelectorAll("img[loading]").forEach((each) => (each.loading = "eager")));
