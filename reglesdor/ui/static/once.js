// A double click or a held key acts once. The kernel answers within 10 ms, so the second click would
// otherwise land on the next team's fresh button.
const DOUBLE_CLICK_MS = 350;

function actOnce(root, ping, signal) {
  const unlock = () => root.removeAttribute("aria-disabled");
  const refuse = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const onClick = (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    const playing = button.matches(".rd-once");
    if (event.detail > 1 && !playing && !button.matches(".rd-repeatable")) return refuse(event);
    if (!playing) return;
    if (root.hasAttribute("aria-disabled")) return refuse(event);
    root.setAttribute("aria-disabled", "true");
    // The kernel answers in order: its pong also says that a slow action is over.
    setTimeout(() => ping(unlock), DOUBLE_CLICK_MS);
  };
  root.addEventListener("click", onClick, { capture: true, signal });
  root.addEventListener(
    "keydown",
    (event) => event.repeat && event.target.matches("button") && event.key !== "Tab" && refuse(event),
    { capture: true, signal },
  );
}
