// « Écouter », offered where the device has a voice of its own. It follows speech.js, in the same module.
const pageLanguage = document.documentElement.lang;
const listenButtons = document.querySelectorAll(".listen");
let pressed = null;
const reader = speaker(pageLanguage, { onChange: showButtons });

function showButtons() {
  const hasVoice = Boolean(localVoice(pageLanguage));
  for (const button of listenButtons) {
    button.hidden = !hasVoice;
    button.setAttribute("aria-pressed", button === pressed && reader.isSpeaking());
  }
}

function readPart(button) {
  const part = button.parentElement;
  const isAnswered = part.querySelector(":checked, details[open]");
  pressed = button;
  reader.read(part, isAnswered ? ".feedback p" : ".question, .choice, h3, li, .full-text");
}

for (const button of listenButtons) {
  button.addEventListener("click", () => (button === pressed && reader.isSpeaking() ? reader.stop() : readPart(button)));
}
// Whoever listened to a question hears its answer.
document.addEventListener("change", ({ target }) => (pressed?.parentElement.contains(target) ? readPart(pressed) : reader.stop()));
globalThis.speechSynthesis?.addEventListener("voiceschanged", showButtons);
showButtons();
