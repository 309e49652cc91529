// A chime for what needs the player. A browser lets a page sound only once it has been used.

import { onInbox } from "../api/inbox.js";
import { matchLink } from "../lib/links.js";
import { recall, remember } from "../lib/storage.js";

const NOTES_HZ = [659, 988];
const NOTE_SECONDS = 0.13;
const QUIET_MS = 1500;
const SOUNDED = ["invited", "match_started", "time_low", "timed_out", "tournament_started"];

const thisTab = Math.random();
let audio;
let soundedAt = 0;

export const soundIsOn = () => recall("sound", true);

export function setSound(on) {
  remember("sound", on);
  if (on) chime();
}

export function startSound() {
  // Of several tabs, the one that was used last sounds.
  for (const use of ["pointerdown", "keydown"]) {
    addEventListener(use, () => remember("sounding tab", thisTab), { capture: true });
  }
  addEventListener("pagehide", () => {
    if (recall("sounding tab") === thisTab) remember("sounding tab", null);
  });
  onInbox("due", (match) => announce(match.id));
  onInbox("notice", (notice) => SOUNDED.includes(notice.type) && announce(notice.match));
}

function announce(matchId) {
  const inView = !document.hidden && location.hash === matchLink(matchId);
  const mine = recall("sounding tab", thisTab) === thisTab;
  if (soundIsOn() && mine && !inView && Date.now() - soundedAt > QUIET_MS) chime();
}

function chime() {
  if (navigator.userActivation?.hasBeenActive === false) return;
  soundedAt = Date.now();
  audio ??= new AudioContext();
  audio.resume();
  NOTES_HZ.forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + 4 * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.2, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  });
}
