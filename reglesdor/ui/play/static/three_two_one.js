// The count at which every team shows its answer. It records nothing, so it goes from window to window.
const CHANNEL = "reglesdor-count";
const BEAT_MS = 900;

// Returns what stops it.
export function threeTwoOne(stage, play, signal) {
  const channel = new BroadcastChannel(CHANNEL);
  const label = Object.assign(document.createElement("span"), { className: "rd-counting", role: "alert" });
  let timer;
  function stop() {
    clearTimeout(timer);
    label.remove();
  }
  function count([word, ...rest]) {
    stop();
    if (!word) return;
    label.textContent = word;
    stage.append(label);
    play(rest.length ? "step" : "gain");
    timer = setTimeout(count, rest.length ? BEAT_MS : 1.5 * BEAT_MS, rest);
  }
  stage.addEventListener("click", ({ target }) => {
    const button = target.closest(".rd-count");
    if (!button) return;
    const words = ["3", "2", "1", button.dataset.go];
    channel.postMessage(words);
    count(words);
  });
  channel.onmessage = ({ data }) => count(data);
  signal.addEventListener("abort", () => (stop(), channel.close()));
  return stop;
}
