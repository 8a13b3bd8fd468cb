// Keys press the buttons that are on screen, so they can do nothing that a click could not.
// A clicker has two: "previous" moves the ring from button to button, and "next" presses.
// Its "blank screen" sends B or a full stop, so no button may have those keys.
import { isHeld } from "../../static/click_guard.js";

const PRESS = ["PageDown", "ArrowRight", "ArrowDown", " ", "Enter"];
const AIM = ["PageUp", "ArrowLeft", "ArrowUp"];
const AIM_ORDER = [".rd-choice", ".rd-count", ".rd-tick", ".rd-last", ".rd-pending", ".rd-enlarge", ".rd-booklet > button", ".rd-other", ".rd-bar-tools button"];

function keyName(event) {
  if (event.key === "+") return "plus";
  if (event.key === "?") return "help";
  const digit = event.code.match(/^(?:Digit|Numpad)([0-6])$/); // an AZERTY keyboard needs Shift for digits
  if (digit) return digit[1];
  return /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : null;
}

export function listenToKeys(screen, signal) {
  const onKey = (event) => {
    const target = event.target;
    const elsewhere = !document.body.dataset.voila && !screen.contains(target); // another JupyterLab cell
    const lost = document.querySelector(".rd-banner:not([hidden]) button");
    if (lost && PRESS.includes(event.key)) return lost.click();
    if (!screen.isConnected || elsewhere || lost || event.ctrlKey || event.altKey || event.metaKey) return;
    const dialog = document.querySelector(".rd :is(dialog[open], :popover-open)");
    const cover = document.querySelector(".rd-over-game"); // she is typing: only a clicker and Escape act
    if (cover) return dialog || !/^(Page|Escape)/.test(event.key) || event.repeat || cover.querySelector(".rd-close").click();
    const usable = (selector) =>
      [...(dialog ?? screen).querySelectorAll(selector)].filter((each) => each.matches("button:enabled") && each.offsetParent);
    const ring = dialog ? usable("button") : AIM_ORDER.flatMap(usable);
    const aimed = target.matches("button") ? target : null;
    const aim = (button) => button?.focus({ focusVisible: true });
    // E enters the grid. There, a key records the team that is ringed.
    const team = target.closest(".rd-grid-team");
    const tick = team?.querySelector(`[data-keys~="${keyName(event)}"]`);
    let act;
    if (dialog?.matches(".rd-help") && event.key.startsWith("Arrow")) return;
    if (target === team && PRESS.includes(event.key)) {
      act = () => aim(team.querySelector("button"));
    } else if (PRESS.includes(event.key)) {
      const button = aimed ?? usable(".rd-main")[0];
      // With no gold button, "next" aims. Pressed again and again, it must not judge a closing card.
      act = () => (button ? button.click() : isHeld(screen.closest(".rd")) || aim(usable(".rd-skip")[0] ?? ring[0]));
    } else if (AIM.includes(event.key)) {
      const from = aimed ?? usable(".rd-main")[0];
      act = () => aim(target === team ? team.querySelector("button") : ring[(ring.indexOf(from) + 1) % ring.length]);
    } else if (tick) {
      act = () => tick.click();
    } else if (team && /^[oyn0-6]$/.test(keyName(event))) {
      act = () => {}; // meant for this team: it must not judge another
    } else if (keyName(event) === "e" && usable(".rd-tick").length) {
      act = () => aim(team?.nextElementSibling ?? screen.querySelector(".rd-grid-team"));
    } else {
      const button = keyName(event) && usable(`.rd-key-${keyName(event)}`)[0];
      if (!button) return;
      act = () => (button.matches(".rd-choice") ? aim(button) : button.click());
    }
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) act();
  };
  addEventListener("keydown", onKey, { capture: true, signal });
  // Otherwise the space bar would press "Annuler" again, after one click on it.
  const release = ({ target, detail }) => {
    target.closest(".rd-play button:not(dialog *)")?.blur();
    if (!target.matches(".rd-tick")) return;
    document.activeElement.blur();
    if (!detail) target.closest(".rd-grid-team").nextElementSibling?.focus(); // by key: on to the next team
  };
  addEventListener("click", release, { signal });
}
