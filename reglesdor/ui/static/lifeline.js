// Nothing tells a page that its kernel or server has gone, so the page keeps asking.
const PING_MS = 1500;

function watchKernel(model, banner, signal) {
  const waiting = [];
  let missed = 0;
  const ping = (answered) => {
    waiting.push(answered);
    try {
      model.send({ type: "ping" });
    } catch {
      // The kernel is known to be dead: the ping goes unanswered, which is what raises the banner.
    }
  };
  model.on("msg:custom", (message) => {
    if (message.type !== "pong") return;
    missed = 0;
    banner.hidden = true;
    waiting.splice(0).forEach((answered) => answered?.());
  });

  const [text, button] = banner.children;
  const resume = async () => {
    try {
      await fetch(new URL("reglesdor/hello", location), { signal: AbortSignal.timeout(2000) });
      location.reload();
    } catch {
      text.textContent = `${model.get("words").lost} ${model.get("words").restart}`;
    }
  };
  button.addEventListener("click", resume);

  // Counting pings rather than seconds keeps a throttled background tab from raising a false alarm.
  const timer = setInterval(() => {
    if (missed >= 2 && banner.hidden) {
      text.textContent = model.get("words").lost;
      button.textContent = model.get("words").resume;
      document.querySelectorAll(".rd dialog[open]").forEach((dialog) => dialog.close());
      banner.closest(".rd").removeAttribute("aria-disabled"); // left by a click that got no answer
      banner.hidden = false;
      button.focus();
    } else if (missed >= 4 && model.get("words").follows) {
      resume(); // nobody's hand is on the projector window
    }
    missed += 1;
    ping();
  }, PING_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  ping();
  return ping;
}
