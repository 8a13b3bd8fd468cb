// Shrinks the text of each [data-fit] box until it fits: nothing scrolls on a projector.
// Sizes are in fortieths of the full one.
const FULL = 40;
const SMALLEST_WITH_WHOLE_WORDS = 24;
const SMALLEST = 12;

export function fit(region, onlyNew = false) {
  for (const box of region.matches("[data-fit]") ? [region] : region.querySelectorAll("[data-fit]")) {
    if (onlyNew && box.style.length) continue;
    box.style.removeProperty("--wrap");
    if (shrink(box, SMALLEST_WITH_WHOLE_WORDS)) continue;
    box.style.setProperty("--wrap", "anywhere");
    shrink(box, SMALLEST);
  }
}

// Leaves the box at the largest size that fits, or else at `smallest`. Each size tried costs a layout.
function shrink(box, smallest) {
  const resize = (size) => (size === FULL ? box.style.removeProperty("--fit") : box.style.setProperty("--fit", size / FULL));
  const shareInSight = (size) => {
    resize(size);
    return Math.min((box.clientHeight + 1) / box.scrollHeight, (box.clientWidth + 1) / box.scrollWidth);
  };
  let size = FULL;
  let tooLarge = FULL + 1;
  for (let share; (share = shareInSight(size)) < 1; ) {
    if (size === smallest) return false;
    tooLarge = size;
    // Text takes room as the square of its size.
    size = Math.max(smallest, Math.min(size - 1, Math.ceil(size * Math.sqrt(share))));
  }
  while (size + 1 < tooLarge && shareInSight(size + 1) >= 1) size += 1;
  resize(size);
  return true;
}
