// Animation only decorates: the page already holds the new state.
const DIE_MS = 320;
const STEP_MS = 130;
const FLIP_MS = 360; // DIE_MS + 6 * STEP_MS + FLIP_MS stays under 1.5 s

const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const placed = ([x, y, width]) => `translate(${x}cqw, ${y}cqw) translate(-50%, -50%) scale(${width / 10})`;

// How long the pawn takes to land, in milliseconds. Until then, what covers the board is out of sight.
export const travelTime = ({ path }) => (path && !calm() ? DIE_MS + (path.length + 1) * STEP_MS : 0);

export function animator(stage, play) {
  const find = (selector) => stage.querySelector(selector);
  let running = [];
  const animate = (element, frames, options) => {
    if (element && !calm()) running.push(element.animate(frames, { fill: "backwards", ...options }));
  };
  const flash = (parent, className, text, frames, options) => {
    if (calm()) return;
    const label = Object.assign(document.createElement("span"), { className, textContent: text, ariaHidden: "true" });
    parent.append(label);
    animate(label, frames, options);
    running.at(-1).onfinish = () => label.remove();
  };

  function drive(pawns, { seat, path }, arrival) {
    [...find(".rd-pawns").children].forEach((pawn, each) => {
      const [from, to] = [pawn.style.transform, placed(pawns[each])];
      pawn.style.transform = to;
      pawn.style.zIndex = each === seat ? 2 : 1;
      if (!from || (from === to && each !== seat)) return;
      if (path && each === seat) {
        const frames = [from, ...path.map(placed), to].map((transform) => ({ transform, easing: "ease-in-out" }));
        animate(pawn, frames, { delay: DIE_MS, duration: arrival - DIE_MS });
      } else if (from !== to) {
        animate(pawn, { transform: [from, to] }, { delay: Math.max(0, arrival - 200), duration: 200 });
      }
    });
  }

  function score({ seat, points }, delay) {
    const total = stage.querySelectorAll(".rd-score")[seat];
    const rise = { opacity: [0, 1, 1, 0], translate: ["0 1rem", "0 0", "0 0", "0 -1rem"], offset: [0, 0.15, 0.8, 1] };
    flash(total, `rd-delta rd-${points > 0 ? "right" : "wrong"}`, points > 0 ? `+${points}` : `−${-points}`, rise, { delay, duration: 1100 });
    animate(total.firstChild, { scale: [1, 1.5, 1] }, { delay, duration: 350 });
  }

  function handOverPile({ seat, rule }) {
    const token = stage.querySelectorAll(".rd-team")[seat].querySelector(`[data-rule="${rule}"]`);
    const pile = [...stage.querySelectorAll(".rd-pile")].find((each) => each.firstChild.textContent === `${rule}`);
    const [from, to] = [pile, token].map((each) => each.getBoundingClientRect());
    const frames = { translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"], scale: [2, 1] };
    animate(token, frames, { duration: 800, easing: "ease-in-out" });
  }

  function move(cue) {
    running.forEach((animation) => animation.finish());
    running = [];
    const arrival = travelTime(cue);
    if (cue.pawns) drive(cue.pawns, cue, arrival);
    if (cue.rolled) {
      const tumble = { rotate: ["-400deg", "20deg", "0deg"], scale: [0.5, 1.35, 1], offset: [0, 0.75, 1] };
      animate(find(".rd-die"), tumble, { duration: DIE_MS, easing: "ease-out" });
      play("die");
      for (let step = 1; arrival && step <= cue.path.length + 1; step += 1) play("step", DIE_MS + step * STEP_MS - 60);
    }
    if (arrival) animate(find(".rd-status"), { opacity: [0, 1] }, { delay: arrival, duration: 120 }); // it tells where the pawn lands
    if (cue.points) score(cue, arrival);
    if (cue.points && cue.path) play(cue.points > 0 ? "gain" : "loss", arrival);
    if (cue.verdict) {
      const kind = cue.correct ? "right" : "wrong";
      const stamp = { opacity: [0, 1, 1, 0], scale: [1.8, 1, 1, 1], offset: [0, 0.12, 0.85, 1] };
      flash(find(".rd-field-of-play"), `rd-stamp rd-${kind}`, cue.verdict, stamp, { duration: cue.correct ? 900 : 1400 });
      play(kind);
      if (cue.correct) handOverPile(cue);
    }
    if (cue.won) play("won", arrival);
  }

  // Returns how long it will be before the new card or podium can be seen, in milliseconds.
  function cover(cue) {
    const arrival = travelTime(cue);
    const panel = find(".rd-panel > *");
    if (cue.path && panel?.matches(".rd-card")) {
      // The card comes up by its coloured back, then turns over.
      const turn = { transform: ["scale(0)", "scale(0.7)", "scale(0, 0.9)", "scale(1)"] };
      animate(panel, turn, { delay: arrival, duration: FLIP_MS });
      animate(panel, { opacity: [1, 1, 0, 0], offset: [0, 0.66, 0.67, 1] }, { delay: arrival, duration: FLIP_MS, pseudoElement: "::after" });
      animate(find(".rd-grid"), { opacity: [0, 1] }, { delay: arrival, duration: FLIP_MS });
    } else if (cue.won) {
      animate(panel, { opacity: [0, 1] }, { delay: arrival, duration: 200 });
      for (const step of stage.querySelectorAll(".rd-place")) {
        animate(step, { translate: ["0 100%", "0 0"] }, { delay: arrival, duration: FLIP_MS, easing: "ease-out" });
      }
    }
    return arrival && arrival + FLIP_MS;
  }

  return { move, cover };
}
