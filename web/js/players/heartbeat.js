// A synthesised heartbeat, at the beats a minute in the page's data-pulse, for as long as it has one.
const SECOND_THUMP = 0.3; // of the way through a beat

let audio;
let timer;

const pulse = () => Number(document.querySelector("[data-pulse]")?.dataset.pulse);

// A browser may keep a page silent until someone has touched it.
export const isMuffled = () => Boolean(pulse()) && audio?.state !== "running";

export function startHeartbeat(onChange) {
  if (timer || !pulse()) return;
  if (!audio) {
    audio = new AudioContext();
    audio.onstatechange = onChange;
    for (const type of ["click", "keydown"]) addEventListener(type, () => timer && audio.resume());
  }
  audio.resume();
  beat();
}

function beat() {
  const seconds = 60 / pulse();
  timer = seconds ? setTimeout(beat, seconds * 1000) : undefined;
  if (!timer) return audio.suspend();
  if (audio.state !== "running") return;
  thump(audio.currentTime, 0.9);
  thump(audio.currentTime + seconds * SECOND_THUMP, 0.55);
}

// A triangle wave, whose overtones carry on speakers too small for the note itself.
function thump(at, loudness) {
  const tone = new OscillatorNode(audio, { type: "triangle" });
  const volume = new GainNode(audio, { gain: 0 });
  tone.frequency.setValueAtTime(110, at).exponentialRampToValueAtTime(42, at + 0.12);
  volume.gain
    .setValueAtTime(0, at)
    .linearRampToValueAtTime(loudness, at + 0.012)
    .exponentialRampToValueAtTime(0.001, at + 0.2);
  tone.connect(volume).connect(audio.destination);
  tone.start(at);
  tone.stop(at + 0.22);
}
