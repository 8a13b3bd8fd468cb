// A press counts only if it began on a screen that had been there long enough to be seen. The kernel answers
// within 20 ms, so the second half of a double click would otherwise land on the next screen's button.
export const DOUBLE_CLICK_MS = 600; // Windows allows 500
export const NOTING = ".rd-tick, .rd-choice, [data-verb^=all_]"; // these leave the screen as it is
const GUARDED = "[data-verb], .rd-once";

// The deadline is read from the clock: a minimised window's timers run late.
export const isHeld = (root) => performance.now() < Number(root.dataset.heldUntil ?? 0);

export function holdClicks(root, milliseconds) {
  const until = Math.max(performance.now() + milliseconds, Number(root.dataset.heldUntil ?? 0));
  root.dataset.heldUntil = until;
  root.setAttribute("aria-disabled", "true");
  setTimeout(() => isHeld(root) || root.removeAttribute("aria-disabled"), until - performance.now() + 5);
}

// The sign that a press was not taken. It moves nothing, so it suits reduced motion too.
export const flinch = (button) => button?.animate({ opacity: [1, 0.25, 1] }, 350);

export function guardClicks(root, signal) {
  const listen = (type, listener) => root.addEventListener(type, listener, { capture: true, signal });
  const refuse = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  let pressedEarly = false;
  listen("pointerdown", () => (pressedEarly = isHeld(root)));
  // A refused click must not leave the focus on its button, for the clicker's "next" to press.
  listen("mousedown", (event) => event.target.closest("[data-verb]") && event.preventDefault());
  listen("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    if (event.detail > 1 && !button.matches(".rd-repeatable")) return refuse(event);
    if (!button.matches(GUARDED)) return;
    if (isHeld(root) || (event.detail && pressedEarly)) {
      flinch(button);
      return refuse(event);
    }
    if (!button.matches(NOTING)) holdClicks(root, DOUBLE_CLICK_MS);
  });
  listen("keydown", (event) => event.repeat && event.target.matches("button") && event.key !== "Tab" && refuse(event));
}
