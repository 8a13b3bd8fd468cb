// The room's window: tells its console that it is alive, and goes full screen on a click.
function becomeProjector(el, hint, signal) {
  if (location.hash) navigator.locks.request(location.hash.slice(1), { mode: "shared" }, () => new Promise(() => {}));
  const toast = Object.assign(document.createElement("p"), { className: "rd-toast", textContent: hint });
  el.querySelector(".rd-toasts").append(toast);
  setTimeout(() => toast.remove(), 10000);
  addEventListener("click", () => {
    toast.remove();
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  }, { signal });

  // A clicker's keys go to whichever window has the focus. The console decides what they do.
  const channel = new BroadcastChannel(`keys${location.hash.slice(1)}`);
  addEventListener("keydown", ({ key, code, repeat, ctrlKey, altKey, metaKey }) => {
    channel.postMessage({ key, code, repeat, ctrlKey, altKey, metaKey });
  }, { signal });
}
