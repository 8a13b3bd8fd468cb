// Computed from the deadline at every tick, so a throttled background tab is never late.
export function countdown(stage, words, play, signal) {
  const [digits, label] = [".rd-digits", ".rd-clock-label"].map((selector) => stage.querySelector(selector));
  digits.append("");
  let clock;
  let timer;
  function tick() {
    clearTimeout(timer);
    const left = Math.max(0, clock.deadline === null ? clock.left : Math.min(clock.left, clock.deadline - Date.now() / 1000));
    const seconds = Math.ceil(left);
    const urgent = seconds <= 60 && !clock.over && (clock.deadline !== null || seconds < 60);
    if (urgent && digits.firstChild.data && !stage.classList.contains("rd-urgent")) play("bell");
    stage.classList.toggle("rd-urgent", urgent);
    stage.classList.toggle("rd-paused", clock.paused);
    digits.firstChild.data = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const caption = clock.paused ? words.paused : urgent && seconds ? words.lastMinute : words.clock;
    if (label.textContent !== caption) label.textContent = caption;
    if (clock.deadline !== null && left > 0) timer = setTimeout(tick, (left % 1 || 1) * 1000 + 5);
  }
  document.addEventListener("visibilitychange", tick, { signal });
  addEventListener("rd-wake", tick, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return (latest) => {
    clock = latest;
    tick();
  };
}
