// The room's window: tells its console that it is alive, and goes full screen on a click.
function becomeProjector(el, hint, signal) {
  const id = new URL(location).searchParams.get("console") ?? "unattended";
  const channel = new BroadcastChannel(id);
  navigator.locks.request(id, { mode: "shared" }, () => new Promise(() => channel.postMessage({})));
  const toast = Object.assign(document.createElement("p"), { className: "rd-toast", textContent: hint });
  el.querySelector(".rd-toasts").append(toast);
  setTimeout(() => toast.remove(), 10000);
  addEventListener("click", () => {
    toast.remove();
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  }, { signal });

  // A clicker's keys go to whichever window has the focus. The console decides what they do.
  addEventListener("keydown", ({ key, code, repeat, ctrlKey, altKey, metaKey }) => {
    channel.postMessage({ key, code, repeat, ctrlKey, altKey, metaKey });
  }, { signal });
}
