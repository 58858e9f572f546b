// The click of a piece on the board, made without a recording.

import { settings } from "../common/settings.js";

/** The pitches of wood on wood, each with its loudness and the seconds in which it dies away. */
const PARTIALS = /** @type {const} */ ([
  [2300, 0.1, 0.025],
  [1250, 0.16, 0.05],
  [520, 0.14, 0.09],
]);

/** @type {AudioContext | undefined} */
let audio;

export function clack() {
  // Browsers let a page make sound only once it has been touched.
  if (settings.sound === "off" || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  for (const [frequency, loudness, seconds] of PARTIALS) {
    const [tone, volume, end] = [
      new OscillatorNode(audio, { frequency }),
      new GainNode(audio),
      audio.currentTime + seconds,
    ];
    volume.gain.setValueAtTime(loudness, audio.currentTime).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(end);
  }
}
