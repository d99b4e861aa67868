// Shows the square that the server will cut from an upload, by the sums of ui/crops.py.
// It draws on a canvas, because the site allows no image from a blob: or data: address.
import { ask } from "./requests.js";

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
  const [zoom, across, down] = crop.querySelectorAll("input");
  const leastZoom = Number(zoom.min);
  let picture, grip;

  const side = () => (Math.min(picture.width, picture.height) * 100) / zoom.value;

  function draw() {
    if (!picture) return;
    const scale = canvas.width / side();
    const [left, top] = [((picture.width - side()) * across.value) / 100, ((picture.height - side()) * down.value) / 100];
    const pen = canvas.getContext("2d");
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(picture, -left * scale, -top * scale, picture.width * scale, picture.height * scale);
  }

  async function open() {
    const [file] = input.files;
    picture = null;
    crop.hidden = canvas.hidden = true;
    note.className = "help";
    note.textContent = file ? "Reading the picture…" : "";
    if (!file) return;
    const read = await decoded(file, cropper.dataset.cropper).catch((error) => error);
    if (input.files[0] !== file) return;
    zoom.min = leastZoom;
    for (const slider of [zoom, across, down]) slider.value = slider.defaultValue;
    if (read.kind === "refused") {
      input.value = "";
      note.className = "why-not";
      note.textContent = read.message;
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
    event.stopPropagation(); // a crop is no part of a draft, or of a form's live preview
    draw();
  });
  input.addEventListener("change", open);
  open(); // Back may have brought the file with it
}

for (const cropper of document.querySelectorAll("[data-cropper]")) setUp(cropper);
