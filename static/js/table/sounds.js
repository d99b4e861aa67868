// The few sounds, which are synthesised, and off until the reader asks for them.
import { store } from "../store.js";

const wanted = store(localStorage, "chime");
// Each is a wave, the seconds between its notes, and their frequencies.
const SOUNDS = {
  turn: ["triangle", 0.14, [587, 880]],
  hit: ["square", 0.04, [150, 90]],
  miss: ["sine", 0.05, [520, 390]],
  heal: ["sine", 0.07, [523, 659, 784]],
  fall: ["triangle", 0.1, [262, 196, 131]],
  treasure: ["triangle", 0.09, [659, 784, 659, 988, 1319]],
  victory: ["triangle", 0.13, [392, 523, 587, 784, 784]],
};
let audio;

export function sound(name, delay = 0) {
  if (!wanted.get()) return;
  audio ??= new AudioContext();
  audio.resume();
  const [type, step, notes] = SOUNDS[name];
  notes.forEach((frequency, n) => {
    const [start, length] = [audio.currentTime + delay / 1000 + n * step, step * 3.5];
    const tone = new OscillatorNode(audio, { type, frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(type === "square" ? 0.08 : 0.2, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  });
}

const button = document.getElementById("sound");
button?.setAttribute("aria-pressed", Boolean(wanted.get()));
button?.addEventListener("click", () => {
  wanted.set(!wanted.get());
  button.setAttribute("aria-pressed", wanted.get());
  sound("turn");
});
