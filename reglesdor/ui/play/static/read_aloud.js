// « Lire à voix haute »: which parts of the game's screen are read, when, and by which window.
import { localVoice, speaker, visibleLines } from "../../../static/speech.js";
import { muted } from "./sounds.js";

const AUTOMATIC = "reglesdor-read-aloud";
const LAST_USED = "reglesdor-last-used-window"; // the only one that reads by itself
const BEAT_MS = 400; // for the animations to start, and the projector to follow
const ICON = "M4 5h16v11h-9l-4 4v-4H4zM8 9h8M8 12.5h5";

const QUESTION = ".rd-question, .rd-recall";
const CARD = `${QUESTION}, .rd-choice`;
const RULE = ".rd-booklet h2, .rd-key-points li, .rd-full-text :is(p, li)";
const TOLD = ":is(.rd-story, .rd-told) :is(h2, p)";

function linesOf(panel, words, peeking) {
  if (peeking) return visibleLines(panel, CARD);
  const marked = visibleLines(panel, ".rd-choice.rd-expected").map((choice) => `${words.answer} ${choice}`);
  const written = visibleLines(panel, ".rd-right-answer");
  if (!marked.length) return visibleLines(panel, `${CARD}, .rd-right-answer, .rd-why, ${RULE}, ${TOLD}`);
  // Once the answer is out, the wrong choices are not worth hearing again.
  return [...visibleLines(panel, QUESTION), ...(written.length ? written : marked), ...visibleLines(panel, ".rd-why")];
}

// Until the die has stopped and the card has turned over, in milliseconds.
function animationLeft(stage) {
  const left = stage.getAnimations({ subtree: true }).map((each) => each.effect.getComputedTiming().endTime - each.currentTime);
  return Math.max(0, ...left.filter(Number.isFinite));
}

function addControls(stage, { words, help }) {
  const button = Object.assign(document.createElement("button"), { className: "rd-button rd-small rd-icon rd-key-l rd-speak" });
  button.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICON}"/></svg>`;
  button.title = button.ariaLabel = words.read;
  stage.querySelector(".rd-tools .rd-key-m").before(button);

  stage.querySelector(".rd-help > div").insertAdjacentHTML("afterbegin", help);

  const notice = Object.assign(document.createElement("dialog"), { className: "rd-dialog rd-no-voice", ariaLabel: words.read });
  notice.innerHTML = `<p></p><form method="dialog"><button class="rd-button rd-main"></button></form>`;
  notice.querySelector("button").textContent = words.close;
  notice.addEventListener("close", () => button.blur()); // or a clicker's "next" would open it again
  stage.append(notice);
  function explain(text) {
    notice.firstChild.textContent = text;
    notice.showModal();
  }
  return { button, explain, checkbox: stage.querySelector(".rd-speech input"), status: stage.querySelector(".rd-voice") };
}

export function readAloud(stage, model, signal) {
  const settings = model.get("fixed").speech;
  const { language, words } = settings;
  const panel = stage.querySelector(".rd-panel");
  const { button, explain, checkbox, status } = addControls(stage, settings);
  const thisWindow = String(Math.random());
  let waiting = null;
  let asked = false; // by a press: reading by itself never opens a dialog
  const showState = () => (button.ariaPressed = Boolean(waiting) || voice.isSpeaking());
  const voice = speaker(language, { onChange: showState, onError: () => asked && explain(words.failed) });

  const onScreen = () => linesOf(panel, words, model.get("peeking"));

  function stop() {
    clearTimeout(waiting);
    waiting = null;
    voice.stop();
    showState();
  }

  function readOnceSeen(lines, delay) {
    const start = () => {
      waiting = null;
      voice.say(lines);
      showState();
    };
    waiting = setTimeout(() => (waiting = setTimeout(start, animationLeft(stage))), delay);
    showState();
  }

  let shown = [];
  function follow() {
    const lines = onScreen();
    button.disabled = !lines.length;
    if (lines.join("\n") === shown.join("\n")) return;
    stop();
    // What the last screen began with has just been heard: a reveal starts at the answer.
    const firstNew = lines.findIndex((line, place) => line !== shown[place]);
    shown = lines;
    const automatic = localStorage.getItem(AUTOMATIC) && localStorage.getItem(LAST_USED) === thisWindow;
    if (firstNew < 0 || !automatic || muted() || !localVoice(language)) return;
    asked = false;
    readOnceSeen(lines.slice(firstNew), BEAT_MS);
  }

  function describe() {
    const found = localVoice(language);
    status.textContent = found ? `${words.voice} ${found.name}` : words.noVoice;
    checkbox.checked = Boolean(localStorage.getItem(AUTOMATIC));
  }

  button.addEventListener("click", () => {
    if (waiting || voice.isSpeaking()) return stop();
    if (!localVoice(language)) return explain(words.noVoice);
    asked = true;
    readOnceSeen(onScreen(), 0);
  });
  checkbox.addEventListener("change", () => localStorage.setItem(AUTOMATIC, checkbox.checked ? "yes" : ""));
  stage.querySelector(".rd-tools .rd-key-m").addEventListener("click", () => muted() && stop());
  for (const use of ["pointerdown", "keydown"]) {
    addEventListener(use, () => localStorage.setItem(LAST_USED, thisWindow), { capture: true, signal });
  }
  addEventListener("storage", describe, { signal });
  globalThis.speechSynthesis?.addEventListener("voiceschanged", describe, { signal });

  const changes = new MutationObserver(follow);
  changes.observe(panel, { childList: true, subtree: true, attributeFilter: ["class", "hidden"] });
  signal.addEventListener("abort", () => (changes.disconnect(), stop()));
  requestAnimationFrame(follow); // nothing is visible until the widget is in the page
  describe();
  showState();
}
