// Shrinks the text of each [data-fit] box until it fits: nothing scrolls on a projector.
const SMALLEST_FIT = 0.3;
const SMALLEST_WITH_WHOLE_WORDS = 0.6;

export function fit(region, onlyNew = false) {
  for (const box of region.matches("[data-fit]") ? [region] : region.querySelectorAll("[data-fit]")) {
    if (onlyNew && box.style.length) continue;
    const fits = (scale) => {
      scale === 1 ? box.style.removeProperty("--fit") : box.style.setProperty("--fit", scale);
      return box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1;
    };
    box.style.removeProperty("--wrap");
    if (fits(1)) continue;
    let [low, high] = [SMALLEST_WITH_WHOLE_WORDS, 1];
    if (!fits(low)) {
      box.style.setProperty("--wrap", "anywhere");
      low = SMALLEST_FIT;
    }
    while (high - low > 0.03) {
      const middle = (low + high) / 2;
      fits(middle) ? (low = middle) : (high = middle);
    }
    fits(low);
  }
}
