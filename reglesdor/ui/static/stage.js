// Lays out the regions that the kernel fills, already escaped, and hands each change to the animator.
const REGIONS = ["heading", "piles", "scores", "die", "status", "panel", "notes", "tip"];

function render({ model, el }) {
  const life = new AbortController();
  const { signal } = life;
  const fixed = model.get("fixed");
  el.innerHTML = `
    <div class="rd-stage" style="--aspect: ${fixed.aspect}">
      <div class="rd-top-bar">
        <div class="rd-heading" data-region="heading"></div>
        <div class="rd-piles" data-region="piles"></div>
        <div class="rd-clock"><span class="rd-digits" role="timer"></span><span class="rd-clock-label" aria-live="polite"></span></div>
      </div>
      <div class="rd-field-of-play">
        <div class="rd-board"><img hidden><div class="rd-pawns">${fixed.vehicles.join("")}</div></div>
        <div class="rd-panel" data-region="panel"></div>
      </div>
      <div class="rd-ticker"><div data-region="die"></div><div class="rd-status" role="status" data-region="status" data-fit></div></div>
      <div class="rd-side">
        <div class="rd-scores" data-region="scores"></div>
        <div class="rd-tip" data-region="tip"></div>
        <div class="rd-tools"></div>
      </div>
      <div class="rd-notes" data-region="notes"></div>
    </div>`;
  const stage = el.firstElementChild;
  const region = (name) => stage.querySelector(`[data-region="${name}"]`);
  const play = fixed.controls ? sound : () => {}; // both windows share the laptop's speakers
  const animate = animator(stage, play);
  const setClock = countdown(stage, fixed.words, play, signal);
  const picture = stage.querySelector(".rd-board img");
  picture.alt = fixed.words.board;
  stage.querySelector(".rd-field-of-play").dataset.paused = fixed.words.paused;

  const squarish = matchMedia("(max-aspect-ratio: 3/2)");
  function arrange() {
    const isConsole = stage.classList.toggle("rd-console", Boolean(model.get("notes")));
    stage.classList.toggle("rd-compact", isConsole || squarish.matches);
  }
  squarish.addEventListener("change", arrange, { signal });

  function update(changed, animated) {
    if (fixed.controls) stage.dispatchEvent(new Event("rd-played", { bubbles: true }));
    const filled = REGIONS.filter((name) => changed.has(name));
    for (const name of filled) {
      const focused = region(name).contains(document.activeElement) && document.activeElement.dataset.value;
      region(name).innerHTML = model.get(name);
      if (focused) region(name).querySelector(`.rd-tick[data-value="${focused}"]`)?.focus();
    }
    if (changed.has("picture") && model.get("picture")) Object.assign(picture, { src: model.get("picture"), hidden: false });
    if (changed.has("clock")) setClock(model.get("clock"));
    arrange();
    filled.map(region).forEach(fit);
    if (changed.has("motion")) {
      const motion = model.get("motion");
      animate(animated ? motion : { pawns: motion.pawns }, changed.has("panel"));
    }
  }

  // One message changes several traits: apply them together.
  const traits = [...REGIONS, "picture", "clock", "motion"];
  const changed = new Set();
  for (const name of traits) {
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
  update(new Set(traits), false);

  const resized = new ResizeObserver(() => REGIONS.map(region).forEach(fit));
  resized.observe(region("panel"));
  signal.addEventListener("abort", () => resized.disconnect());

  if (fixed.controls) {
    stage.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-act]");
      if (button) model.send({ ...button.dataset });
    });
    listenToKeys(stage, signal);
    addTools(stage, fixed, model, signal);
  }
  return () => {
    life.abort();
    silence();
  };
}

export default { render };
