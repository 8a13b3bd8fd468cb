// Shrinks the text of each [data-fit] box until it fits: nothing scrolls on a projector.
const SMALLEST_FIT = 0.3;

function fit(region) {
  for (const box of region.matches("[data-fit]") ? [region] : region.querySelectorAll("[data-fit]")) {
    const fits = (scale) => {
      box.style.setProperty("--fit", scale);
      return box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1;
    };
    if (fits(1)) continue;
    let [low, high] = [SMALLEST_FIT, 1];
    while (high - low > 0.015) {
      const middle = (low + high) / 2;
      fits(middle) ? (low = middle) : (high = middle);
    }
    fits(low);
  }
}
