// Shows the square that the server will cut from an upload, by the sums of ui/crops.py.
// It draws on a canvas, because the site allows no image from a blob: or data: address.
import { ask } from "./requests.js";
import { keptUpload } from "./uploads.js";

// The server redraws what this browser cannot read, such as a HEIC, or says why it is no picture.
async function decoded(file, address) {
  try {
    return await createImageBitmap(file);
  } catch {
    const body = new FormData();
    body.set("picture", file);
    const { status, text } = await ask(address, { body });
    if (status === 409) throw Object.assign(new Error(text), { kind: "refused" });
    return createImageBitmap(new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]));
  }
}

function setUp(cropper) {
  const [input, note, crop, canvas] = ["[type=file]", "[role=status]", ".crop", "canvas"].map((part) => cropper.querySelector(part));
  const sliders = [...crop.querySelectorAll("input")];
  const [zoom, across, down] = sliders;
  const kept = keptUpload(input);
  const card = input.form.querySelector("[data-preview]");
  const onCard = Object.assign(document.createElement("canvas"), { className: "figure uploaded", width: canvas.width, height: canvas.height });
  const leastZoom = Number(zoom.min);
  let picture, grip;
  let isRefused = input.getAttribute("aria-invalid") === "true";

  const side = () => (Math.min(picture.width, picture.height) * 100) / zoom.value;

  function showOnCard() {
    if (!picture) onCard.remove();
    else if (!onCard.isConnected) card?.querySelector(".plate")?.append(onCard);
  }

  function draw() {
    kept.set("crop", sliders.map((slider) => slider.value));
    if (!picture) return;
    const scale = canvas.width / side();
    const [left, top] = [((picture.width - side()) * across.value) / 100, ((picture.height - side()) * down.value) / 100];
    for (const pen of [canvas, onCard].map((each) => each.getContext("2d"))) {
      pen.clearRect(0, 0, canvas.width, canvas.height);
      pen.imageSmoothingQuality = "high";
      pen.drawImage(picture, -left * scale, -top * scale, picture.width * scale, picture.height * scale);
    }
    showOnCard();
  }

  async function open(values) {
    const [file] = input.files;
    picture = null;
    isRefused = false;
    kept.set("file", file);
    showOnCard();
    crop.hidden = canvas.hidden = true;
    note.className = "help";
    note.textContent = file ? "Reading the picture…" : "";
    if (!file) return;
    input.form.querySelector("[data-picture-lost]")?.remove();
    const read = await decoded(file, cropper.dataset.cropper).catch((error) => error);
    if (input.files[0] !== file) return;
    zoom.min = leastZoom;
    for (const [place, slider] of sliders.entries()) slider.value = values?.[place] ?? slider.defaultValue;
    if (read.kind === "refused") {
      input.value = "";
      isRefused = true;
      kept.set("file", null);
      note.className = "why-not";
      note.textContent = `${file.name} was not taken. ${read.message}`;
    } else if (read instanceof Error) {
      crop.hidden = false;
      note.textContent = "There is no preview of this picture. It will still be cut as the sliders say.";
    } else {
      picture = read;
      // Zoomed right out, the whole picture is in the square.
      zoom.min = Math.max(leastZoom, Math.floor((100 * Math.min(read.width, read.height)) / Math.max(read.width, read.height)));
      crop.hidden = canvas.hidden = false;
      note.textContent = "Choose what shows, with the sliders or by dragging.";
      draw();
    }
  }

  async function reopen() {
    if (isRefused) return kept.set("file", null);
    const [file, values] = await Promise.all([kept.get("file"), kept.get("crop")]);
    // Back may have brought the file with it.
    if (input.files.length) return open(input.files[0].name === file?.name ? values : null);
    if (!file) return;
    const chosen = new DataTransfer();
    chosen.items.add(file);
    input.files = chosen.files;
    open(values);
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    grip = { x: event.clientX, y: event.clientY, across: Number(across.value), down: Number(down.value) };
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    const percent = (moved, length) => (length === side() ? 0 : (100 * moved * side()) / canvas.clientWidth / (length - side()));
    across.value = grip.across - percent(event.clientX - grip.x, picture.width);
    down.value = grip.down - percent(event.clientY - grip.y, picture.height);
    draw();
  });
  crop.addEventListener("input", (event) => {
    event.stopPropagation(); // the server's live preview has no use for a crop
    draw();
  });
  input.addEventListener("change", () => open());
  input.form.addEventListener("submit", (event) => {
    if (!isRefused || ["step", "remove"].includes(event.submitter?.name)) return;
    if (confirm("Your picture was not taken. Go on without it?")) return;
    event.preventDefault();
    input.focus();
  });
  if (card) new MutationObserver(showOnCard).observe(card, { childList: true, subtree: true });
  reopen();
}

const ready = new WeakSet();

// A page that draws more of them later calls this again.
export function setUpCroppers() {
  for (const cropper of document.querySelectorAll("[data-cropper]")) {
    if (!ready.has(cropper)) setUp(cropper);
    ready.add(cropper);
  }
}

setUpCroppers();
