// Computed from the deadline at every tick, so a throttled background tab is never late.
export function countdown(stage, words, play, signal) {
  const [digits, label] = [".rd-digits", ".rd-clock-label"].map((selector) => stage.querySelector(selector));
  digits.append("");
  let clock;
  let timer;
  function show(seconds, usualCaption) {
    stage.classList.toggle("rd-paused", clock.paused);
    digits.firstChild.data = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const caption = clock.paused ? words.paused : usualCaption;
    if (label.textContent !== caption) label.textContent = caption;
  }
  // A talk's clock shows the time spent, and cuts nobody off.
  function countUp() {
    const spent = clock.spent + (clock.since === null ? 0 : Math.max(0, Date.now() / 1000 - clock.since));
    show(Math.floor(spent), words.clock);
    if (clock.since !== null) timer = setTimeout(tick, (1 - (spent % 1)) * 1000 + 5);
  }
  function tick() {
    clearTimeout(timer);
    if ("spent" in clock) return countUp();
    const left = Math.max(0, clock.deadline === null ? clock.left : Math.min(clock.left, clock.deadline - Date.now() / 1000));
    const seconds = Math.ceil(left);
    const urgent = seconds <= 60 && !clock.over && (clock.deadline !== null || seconds < 60);
    if (urgent && digits.firstChild.data && !stage.classList.contains("rd-urgent")) play("bell");
    stage.classList.toggle("rd-urgent", urgent);
    show(seconds, urgent && seconds ? words.lastMinute : words.clock);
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
