// Stands in for the browser's speech. It notes what is said, and speaks until it is cancelled or told to finish.
window.voices = [
  { name: "Online", lang: "fr-FR", localService: false, default: true },
  { name: "Zira", lang: "en-US", localService: true },
  { name: "Caroline", lang: "fr-CA", localService: true },
  { name: "Hortense", lang: "fr-FR", localService: true },
];
window.said = [];
window.queued = [];
window.endSpeech = (error) => queued.splice(0).forEach((target) => target[error ? "onerror" : "onend"]({ target, error }));
window.SpeechSynthesisUtterance = class {
  constructor(text) {
    this.text = text;
  }
};
Object.defineProperty(window, "speechSynthesis", {
  value: Object.assign(new EventTarget(), {
    getVoices: () => voices,
    cancel: () => endSpeech("interrupted"),
    speak(utterance) {
      const card = document.querySelector(".rd-panel > *")?.getBoundingClientRect();
      queued.push(utterance);
      said.push({ text: utterance.text, voice: utterance.voice.name, width: card?.width });
    },
  }),
});
