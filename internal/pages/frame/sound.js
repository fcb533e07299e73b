// Quiet sound, made in code.

import { button, relabel } from "./dom.js";
import { memory } from "./memory.js";

/**
 * @typedef {object} Note
 * @property {number} [seconds] 0.12 if unset
 * @property {number} [volume] 0 to 1; 0.5 if unset
 * @property {number} [delay] in seconds
 * @property {number} [to] the pitch to slide to, in hertz
 * @property {OscillatorType} [wave]
 */

const MASTER = 0.16;
const MAX_VOICES = 12;

let muted = memory.get("muted") === true;
let voices = 0;
/** @type {AudioContext | undefined} */
let context;
/** @type {AudioBuffer | undefined} */
let hiss;

/** @param {AudioContext} audio */
function whiteNoise(audio) {
  const buffer = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
  buffer.getChannelData(0).set(Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1));
  return buffer;
}

export class Sound {
  /** Set while sound would be a nuisance, as in a fast replay. */
  silenced = false;

  /**
   * @param {number} hertz
   * @param {Note} [note]
   */
  tone(hertz, note = {}) {
    const audio = this.#audio();
    if (!audio) return;
    const source = new OscillatorNode(audio, { type: note.wave ?? "sine" });
    play(source, source, source.frequency, hertz, note);
  }

  /**
   * A band of noise: a hiss, a crunch or a thud.
   * @param {number} hertz
   * @param {Note} [note]
   */
  noise(hertz, note = {}) {
    const audio = this.#audio();
    if (!audio) return;
    hiss ??= whiteNoise(audio);
    const source = new AudioBufferSourceNode(audio, { buffer: hiss, loop: true });
    const band = new BiquadFilterNode(audio, { type: "bandpass" });
    source.connect(band);
    play(source, band, band.frequency, hertz, note);
  }

  /**
   * Notes one after another.
   * @param {number[]} pitches in hertz
   */
  chime(pitches) {
    for (const [i, hertz] of pitches.entries()) this.tone(hertz, { delay: 0.09 * i, seconds: 0.45, volume: 0.4, wave: "triangle" });
  }

  #audio() {
    if (muted || this.silenced || voices >= MAX_VOICES || !navigator.userActivation?.hasBeenActive) return undefined;
    context ??= new AudioContext();
    if (context.state === "suspended") context.resume();
    return context;
  }
}

/**
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output
 * @param {AudioParam} pitch
 * @param {number} hertz
 * @param {Note} note
 */
function play(source, output, pitch, hertz, { seconds = 0.12, volume = 0.5, delay = 0, to = hertz }) {
  const audio = source.context;
  const [start, end] = [audio.currentTime + delay, audio.currentTime + delay + seconds];
  const envelope = new GainNode(audio, { gain: 0 });
  pitch.setValueAtTime(hertz, start).exponentialRampToValueAtTime(to, end);
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(MASTER * volume, start + 0.005);
  envelope.gain.exponentialRampToValueAtTime(0.0001, end);
  output.connect(envelope).connect(audio.destination);
  voices++;
  source.addEventListener("ended", () => voices--);
  source.start(start);
  source.stop(end);
}

export function soundButton() {
  const label = () => relabel(node, muted ? "Turn sound on (M)" : "Turn sound off (M)", muted ? "muted" : "sound");
  const toggle = () => {
    muted = !muted;
    memory.set("muted", muted);
    label();
  };
  const node = button("", toggle, { bare: true, id: "sound" });
  return label();
}
