// Two soft notes when the turn comes to this screen, for those who ask for them.

import { recall, remember } from "./memory.js";

const NOTES_HZ = [659, 880];
const APART_S = 0.14;
const RING_S = 0.6;

const setting = document.getElementById("sound-setting");
let audio = null;
let othersHadTheTurn = false;

/** Browsers allow sound only after a click or a key. */
function unlock() {
  if (!setting.checked) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}

function ring() {
  NOTES_HZ.forEach((frequency, at) => {
    const start = audio.currentTime + at * APART_S;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.2, start + 0.015);
    volume.gain.exponentialRampToValueAtTime(0.001, start + RING_S);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + RING_S);
  });
}

/** A roll in the middle of one's own turn does not ring again. */
export function chimeFor({ actor, seats }) {
  if (actor === null) return;
  const mine = seats.includes(actor);
  if (mine && othersHadTheTurn && setting.checked) {
    unlock();
    // Notes given to a locked context would sound at the next click, long after.
    if (audio.state === "running") ring();
  }
  othersHadTheTurn = !mine;
}

setting.checked = recall("sound", false);
setting.addEventListener("change", () => {
  remember("sound", setting.checked);
  unlock();
  if (setting.checked) ring();
});
addEventListener("storage", () => (setting.checked = recall("sound", false)));
addEventListener("click", unlock);
addEventListener("keydown", unlock);
