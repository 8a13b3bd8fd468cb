// Nothing tells a page that its kernel or server has gone, so the page keeps asking.
const PING_MS = 2200;
const SILENCE_MS = 2400; // with PING_MS, under five seconds
const PROJECTOR_PATIENCE_MS = 8000;
const RECONNECT_MS = 4000; // enough for one attempt to end

const greetServer = () => fetch(new URL("reglesdor/hello", location), { signal: AbortSignal.timeout(2000) });

export function watchKernel(model, banner, onBeat, signal) {
  const [text, button] = banner.children;
  let alarm;
  let lostAt;
  let reconnectedAt = -Infinity;

  function raiseBanner() {
    text.textContent = model.get("words").lost;
    button.textContent = model.get("words").resume;
    document.querySelectorAll(".rd dialog[open]").forEach((dialog) => dialog.close());
    banner.hidden = false;
    lostAt = performance.now();
    dispatchEvent(new Event("rd-lost"));
  }

  function ping() {
    alarm ??= setTimeout(raiseBanner, SILENCE_MS);
    try {
      model.send({ type: "ping" });
    } catch {
      // The kernel is known to be dead: the ping goes unanswered, which is what raises the banner.
    }
  }
  model.on("msg:custom", (message) => {
    if (message.type !== "pong") return;
    clearTimeout(alarm);
    alarm = undefined;
    if (!banner.hidden) banner.hidden = true;
    dispatchEvent(new Event("rd-answered"));
  });

  async function resume() {
    try {
      await greetServer();
      clearInterval(timer); // a second reload would cut the first short
      location.reload();
    } catch {
      text.textContent = `${model.get("words").lost} ${model.get("words").restart}`;
    }
  }
  button.addEventListener("click", resume);

  // Jupyter doubles its wait after each failed attempt, up to a minute, and then gives up.
  async function reconnect() {
    const kernel = model.widget_manager?.kernel;
    if (!kernel || kernel.connectionStatus === "connected" || performance.now() - reconnectedAt < RECONNECT_MS) return;
    reconnectedAt = performance.now();
    await kernel.reconnect();
  }

  const timer = setInterval(() => {
    // Nobody's hand is on the projector window.
    if (model.get("words").follows && !banner.hidden && performance.now() - lostAt > PROJECTOR_PATIENCE_MS) resume();
    // A page with no kernel is still a page: the server must not stop under it.
    if (!banner.hidden) greetServer().then(reconnect).catch(() => {});
    ping();
    onBeat();
  }, PING_MS);
  addEventListener("rd-wake", ping, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    clearTimeout(alarm);
  });
  ping();
}
