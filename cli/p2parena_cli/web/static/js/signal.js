// Tells a player who is looking elsewhere that it is their turn: the title, the tab's icon and a chime.

import { prefer, preference } from "./preferences.js";

const CHIME_HERTZ = [660, 880];
const QUIET_MS = 8000;

let mine = false;
let lastTurn = 0;
let audio = null;

export const sound = {
  get on() {
    return preference("sound") !== "off";
  },
  toggle() {
    prefer("sound", this.on ? "off" : "on");
  },
};

export function signalTurn(turn, title, words = "Your turn") {
  document.title = turn ? `▶ ${words} · ${title}` : title;
  if (turn === mine) return;
  mine = turn;
  document.body.classList.toggle("my-turn", turn);
  document.querySelector("link[rel=icon]").href = turn ? "icon-turn.svg" : "icon.svg";
  // One chime for a run of questions. Browsers refuse sound until the page has been touched.
  const news = !document.hasFocus() || Date.now() - lastTurn > QUIET_MS;
  if (turn && news && sound.on && navigator.userActivation?.hasBeenActive) chime();
  lastTurn = Date.now();
}

function chime() {
  audio ??= new AudioContext();
  CHIME_HERTZ.forEach((frequency, index) => {
    const at = audio.currentTime + index * 0.12;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.08, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.4);
  });
}
