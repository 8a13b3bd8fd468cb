// Runs in every measured page. Times are on the wall clock, so that two windows can be compared.
const now = () => performance.timeOrigin + performance.now();
const named = (text) => [...document.querySelectorAll("button")].find((b) => b.textContent.includes(text) && b.offsetParent);

window.probe = {
  // Resolves once `selector` has changed and the page is laid out again.
  change(selector) {
    return new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        document.body.getBoundingClientRect();
        resolve(now());
      });
      observer.observe(document.querySelector(selector), { subtree: true, childList: true, attributeFilter: ["src"] });
    });
  },
  async click(selector, watched) {
    delete document.querySelector(".rd")?.dataset.heldUntil; // no hand is this quick: skip the double-click guard
    const changed = probe.change(watched);
    const start = now();
    document.querySelector(selector).click();
    return [start, await changed];
  },
  // Milliseconds from the start of navigation to a button that can be clicked.
  usable(text) {
    return new Promise((resolve) => {
      const look = () => {
        const starting = document.querySelector(".rd:not(.rd-ready)");
        named(text) && !starting ? resolve(performance.now()) : setTimeout(look, 10);
      };
      look();
    });
  },
};
