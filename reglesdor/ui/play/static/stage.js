// Lays out the regions that the kernel fills, already escaped, and sends back the commands of its buttons.
import { DOUBLE_CLICK_MS, NOTING, holdClicks } from "../../static/click_guard.js";
import { ignoreSlideShowKey } from "../../static/projector_window.js";
import { countdown } from "./countdown.js";
import { fit } from "./fit.js";
import { listenToKeys } from "./keys.js";
import { animator, travelTime } from "./motion.js";
import { patch, refill } from "./patch.js";
import { readAloud } from "./read_aloud.js";
import { silence, sound } from "./sounds.js";
import { threeTwoOne } from "./three_two_one.js";
import { addTools } from "./tools.js";

const REGIONS = ["heading", "piles", "scores", "die", "status", "panel", "grid", "notes", "tip", "bar"];
const fill = (region, html) => (region.innerHTML = html);
// A button of the grid must outlive the click before it.
const THRIFTY = { piles: patch, scores: patch, grid: patch, bar: refill };
const COVERS = ["panel", "grid"];
const TRAITS = [...REGIONS, "picture", "clock", "motion", "revision"];
const READING_MS = 1200; // a slow double click must not turn a page unread
const REACTION_MS = 900; // to notice that the screen has changed by itself, and hold back a click

const skeleton = ({ aspect = 1, vehicles = [], classes = "" }) => `
  <div class="rd-stage ${classes}" style="--aspect: ${aspect}">
    <div class="rd-top-bar">
      <div class="rd-heading" data-region="heading"></div>
      <div class="rd-piles" data-region="piles"></div>
      <div class="rd-clock"><span class="rd-digits" role="timer"></span><span class="rd-clock-label" aria-live="polite"></span></div>
    </div>
    <div class="rd-field-of-play">
      <div class="rd-board"><img hidden><p class="rd-toast rd-busy"></p><div class="rd-pawns">${vehicles.join("")}</div></div>
      <div class="rd-panel" data-region="panel"></div>
      <div class="rd-grid" data-region="grid"></div>
    </div>
    <div class="rd-ticker"><div data-region="die"></div><div class="rd-status" role="status" data-region="status" data-fit></div></div>
    <div class="rd-side">
      <div class="rd-scores" data-region="scores"></div>
      <div class="rd-tip" data-region="tip"></div>
      <div class="rd-tools"></div>
    </div>
    <div class="rd-notes" data-region="notes"></div>
  </div>
  <div class="rd-row rd-bar" data-region="bar"></div>`;

function once(action) {
  let done = false;
  return () => done || ((done = true), action());
}

function hold(el, milliseconds) {
  const root = el.closest(".rd");
  if (root && milliseconds) holdClicks(root, milliseconds);
}

// Returns what to call when a new screen is drawn.
function sendCommands(el, model) {
  let shown = model.get("revision");
  let aimedAt = shown;
  let sent = false;
  el.addEventListener("pointerdown", () => (aimedAt = shown));
  el.addEventListener("click", ({ target, detail }) => {
    const { verb, value, seat } = target.closest("[data-verb]")?.dataset ?? {};
    if (!verb) return;
    sent = !target.closest(NOTING);
    model.send({ verb, value: value ? Number(value) : null, seat: seat ? Number(seat) : null, revision: detail ? aimedAt : shown });
  });
  return () => {
    shown = model.get("revision");
    hold(el, sent ? DOUBLE_CLICK_MS : REACTION_MS);
    sent = false;
  };
}

function render({ model, el }) {
  const life = new AbortController();
  const { signal } = life;
  const fixed = model.get("fixed");
  el.innerHTML = skeleton(fixed);
  const stage = el.firstElementChild;
  const regions = Object.fromEntries(REGIONS.map((name) => [name, el.querySelector(`[data-region="${name}"]`)]));
  const play = fixed.controls ? sound : () => {}; // both windows share the laptop's speakers
  const animate = animator(stage, play);
  const setClock = countdown(stage, fixed.words, play, signal);
  const stopCounting = threeTwoOne(stage, play, signal);
  const onNewScreen = fixed.controls ? sendCommands(el, model) : () => {};
  const [picture, loading] = stage.querySelector(".rd-board").children;
  picture.alt = fixed.words.board;
  loading.textContent = fixed.words.loading;
  stage.querySelector(".rd-field-of-play").dataset.paused = fixed.words.paused;

  const squarish = matchMedia("(max-aspect-ratio: 3/2)");
  function arrange() {
    const isConsole = stage.classList.toggle("rd-console", Boolean(model.get("notes")));
    stage.classList.toggle("rd-compact", isConsole || squarish.matches);
  }
  squarish.addEventListener("change", arrange, { signal });

  const draw = (names) => names.forEach((name) => (THRIFTY[name] ?? fill)(regions[name], model.get(name)));
  const fitNew = (names) => names.forEach((name) => fit(regions[name], name in THRIFTY));

  let catchUp = () => {}; // does now what the last update left for a later frame

  function update(changed, animated) {
    catchUp();
    if (fixed.controls) stage.dispatchEvent(new Event("rd-played", { bubbles: true }));
    const motion = model.get("motion");
    const cue = animated ? motion : { pawns: motion.pawns };
    const watched = animated && !document.hidden;
    const covers = changed.has("motion") && changed.has("panel");
    // The die need not wait for a card that nobody sees until the pawn has landed.
    const afterTheDie = watched && covers && travelTime(cue) ? COVERS : [];
    const atOnce = REGIONS.filter((name) => changed.has(name) && !afterTheDie.includes(name));
    if (changed.has("bar") && regions.bar.contains(document.activeElement)) document.activeElement.blur();
    draw(atOnce);
    if (changed.has("picture") && model.get("picture")) {
      Object.assign(picture, { src: model.get("picture"), hidden: false });
      loading.remove();
    }
    if (changed.has("clock")) setClock(model.get("clock"));
    arrange();
    if (changed.has("revision")) onNewScreen();
    if (changed.has("panel")) {
      if (fixed.controls && animated && (model.get("panel") || cue.verdict)) hold(el, READING_MS);
      stopCounting();
      if (regions.grid.contains(document.activeElement)) document.activeElement.blur();
    }
    if (changed.has("motion")) {
      const move = once(() => animate.move(cue));
      const cover = once(() => {
        draw(afterTheDie);
        fitNew(afterTheDie);
        if (covers) hold(el, animate.cover(cue));
      });
      catchUp = () => (move(), cover());
      // An animation cannot start before the next frame, and starting it now would lay the page out twice.
      if (watched) requestAnimationFrame(() => (move(), afterTheDie.length ? setTimeout(cover) : cover()));
      else catchUp();
    }
    fitNew(atOnce);
  }

  // One message changes several traits: apply them together.
  const changed = new Set();
  for (const name of TRAITS) {
    model.on(`change:${name}`, () => {
      if (!changed.size) {
        queueMicrotask(() => {
          update(new Set(changed), true);
          changed.clear();
        });
      }
      changed.add(name);
    });
  }
  update(new Set(TRAITS), false);

  const fitAll = () => Object.values(regions).forEach((region) => fit(region));
  const resized = new ResizeObserver(fitAll);
  resized.observe(regions.panel);
  document.fonts.addEventListener("loadingdone", fitAll, { signal });
  if (fixed.controls) {
    listenToKeys(el, signal);
    if (document.body.dataset.voila) ignoreSlideShowKey(signal);
    addTools(stage, fixed, model, signal);
    readAloud(stage, model, signal);
  }
  return () => {
    life.abort();
    resized.disconnect();
    silence();
  };
}

export default { render };
