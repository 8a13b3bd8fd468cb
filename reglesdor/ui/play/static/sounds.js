// Short tunes, synthesised: [frequency in Hz, start, length in seconds].
const TUNES = {
  die: [[220, 0, 0.04], [300, 0.08, 0.04], [190, 0.17, 0.04], [260, 0.26, 0.05]],
  step: [[520, 0, 0.04]],
  gain: [[784, 0, 0.08], [1047, 0.08, 0.16]],
  loss: [[196, 0, 0.14], [147, 0.14, 0.26]],
  right: [[523, 0, 0.1], [659, 0.1, 0.1], [784, 0.2, 0.26]],
  wrong: [[311, 0, 0.16], [233, 0.16, 0.3]],
  bell: [[880, 0, 0.25], [880, 0.35, 0.4]],
  won: [[523, 0, 0.12], [659, 0.13, 0.12], [784, 0.26, 0.12], [1047, 0.39, 0.45]],
};
const MUTED = "reglesdor-muted";
let audio;
let sleeping;

export const muted = () => localStorage.getItem(MUTED) === "true";
export const toggleMute = () => localStorage.setItem(MUTED, !muted());

export function silence() {
  clearTimeout(sleeping);
  audio?.close();
  audio = undefined;
}

export function sound(name, delayMs = 0) {
  if (muted() || !navigator.userActivation?.hasBeenActive) return;
  const play = () => {
    audio ??= new AudioContext();
    audio.resume();
    for (const [frequency, start, length] of TUNES[name]) {
      const at = audio.currentTime + delayMs / 1000 + start;
      const tone = new OscillatorNode(audio, { type: "triangle", frequency });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + length + 0.08);
      tone.connect(volume).connect(audio.destination);
      tone.start(at);
      tone.stop(at + length + 0.1);
    }
    clearTimeout(sleeping);
    sleeping = setTimeout(() => audio.suspend(), 3000); // a running context keeps the processor busy
  };
  // After the next paint, as starting audio can take longer than the whole click. A minimised window has none.
  document.hidden ? play() : requestAnimationFrame(() => setTimeout(play));
}
