// What spills, leaves the window, lies under something else, or is too small to read from the back.
async () => {
  await document.fonts.ready;
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const faults = [];
  const note = (what, element) => faults.push(`${what}: ${element.className} ${element.textContent.slice(0, 30)}`);
  for (const box of all("html, .rd-play, .rd-bar, .rd-page, .rd-tabs, .rd-brand, [data-fit]")) {
    if (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1) note("spills", box);
  }
  const labels = ".rd-score b, .rd-team-name, .rd-place-name, .rd-step span";
  for (const element of all(`${labels}, .rd button, .rd p, .rd h1, .rd h2, .rd-pile b, .rd-digits`)) {
    if (element.closest(".rd-notes-text, .rd-toasts, .rd-board")) continue;
    const range = document.createRange();
    range.selectNodeContents(element);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      const middle = (top + bottom) / 2;
      if (left < 0 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) note("outside", element);
      else if (right - left > 6 && [left + 2, right - 2].some((x) => !element.contains(document.elementFromPoint(x, middle)))) {
        note("covered", element);
      }
    }
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (element.matches(".rd-team-name, .rd-place-name") && size < (element.closest(".rd-console") ? 13 : 17)) note(`${size} px`, element);
  }
  return faults;
}
