// The room's window: tells the console that it is alive, and goes full screen on a click.
// The name of their channel, and of the lock that the projector window holds for as long as it lives.
export const PROJECTOR = "reglesdor-projector";

export function toggleFullScreen() {
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
}

// A clicker's "start the slide show" sends F5 or Shift+F5. Ctrl+R still reloads.
export function ignoreSlideShowKey(signal) {
  addEventListener("keydown", (event) => event.key === "F5" && !event.ctrlKey && event.preventDefault(), { signal });
}

// Returns what to call every few seconds, to keep a minimised console awake.
export function becomeProjector(el, hint, signal) {
  const toast = Object.assign(document.createElement("p"), { className: "rd-toast", textContent: hint });
  el.querySelector(".rd-toasts").append(toast);
  setTimeout(() => toast.remove(), 10000);
  addEventListener("click", () => {
    toast.remove();
    toggleFullScreen();
  }, { signal });
  ignoreSlideShowKey(signal);

  const channel = new BroadcastChannel(PROJECTOR);
  if (new URL(location).searchParams.has("console")) {
    navigator.locks.request(PROJECTOR, { mode: "shared" }, () => new Promise(() => channel.postMessage({ opened: true })));
    // A clicker's keys go to whichever window has the focus. The console decides what they do.
    addEventListener("keydown", ({ key, code, repeat, ctrlKey, altKey, metaKey }) => {
      channel.postMessage({ press: { key, code, repeat, ctrlKey, altKey, metaKey } });
    }, { signal });
  }
  return () => channel.postMessage({ beat: true });
}
