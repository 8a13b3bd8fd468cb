// Keys press the buttons that are on screen, so they can do nothing that a click could not.
// A clicker has two: "previous" moves the ring from button to button, and "next" presses.
// By itself "next" presses only the yellow button, so it never gives an answer.
// Its "blank screen" sends B or a full stop, so no button may have those keys.
import { flinch, isHeld } from "../../static/click_guard.js";

const PRESS = ["PageDown", "ArrowRight", "ArrowDown", " ", "Enter"];
const AIM = ["PageUp", "ArrowLeft", "ArrowUp"];
const CHOICES = ".rd-choice, .rd-other.rd-right, .rd-other.rd-wrong";
const TEAMS = ".rd-grid-team:has(.rd-tick:enabled)";
const THE_REST = [".rd-bar-tools .rd-key-p", ".rd-pending", ".rd-other", ".rd-bar-tools button", ".rd-count", ".rd-last"];

function keyName(event) {
  if (event.key === "+") return "plus";
  if (event.key === "?") return "help";
  const digit = event.code.match(/^(?:Digit|Numpad)([0-6])$/); // an AZERTY keyboard needs Shift for digits
  if (digit) return digit[1];
  return /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : null;
}

// The yellow button is disabled: "next" starts the 3-2-1, and draws the eye to what is missing.
function waitForAnswers(screen) {
  flinch(screen.querySelector(".rd-bar .rd-main"));
  if (!isHeld(screen.closest(".rd"))) screen.querySelector(".rd-count")?.click();
}

export function listenToKeys(screen, signal) {
  const onKey = (event) => {
    const target = event.target;
    const elsewhere = !document.body.dataset.voila && !screen.contains(target); // another JupyterLab cell
    const lost = document.querySelector(".rd-banner:not([hidden]) button");
    if (lost && PRESS.includes(event.key)) return lost.click();
    if (!screen.isConnected || elsewhere || lost || event.ctrlKey || event.altKey || event.metaKey) return;
    const dialog = document.querySelector(".rd dialog[open]");
    const cover = document.querySelector(".rd-over-game"); // she is typing: only a clicker and Escape act
    if (cover) return dialog || !/^(Page|Escape)/.test(event.key) || event.repeat || cover.querySelector(".rd-close").click();
    const usable = (selector) =>
      [...(dialog ?? screen).querySelectorAll(selector)].filter((each) => each.matches("button:enabled") && each.offsetParent);
    // Once the room's letter is noted, what is left is to correct a team: the teams come first.
    const teams = [...screen.querySelectorAll(TEAMS)];
    const answers = usable(".rd-main").length ? [...teams, ...usable(CHOICES)] : [...usable(CHOICES), ...teams];
    const ring = dialog ? usable("button") : [...new Set([...answers, ...THE_REST.flatMap(usable)])];
    const aimed = target.matches("button") ? target : null;
    const aim = (button) => button?.focus({ focusVisible: true });
    // E enters the grid. There, a key records the team that is ringed.
    const team = target.closest(".rd-grid-team");
    const tick = team?.querySelector(`[data-keys~="${keyName(event)}"]`);
    let act;
    if (dialog?.matches(".rd-help") && event.key.startsWith("Arrow")) return;
    if (target === team && PRESS.includes(event.key)) {
      act = () => team.toggleAttribute("data-entered") || team.blur(); // "previous" then goes through its letters
    } else if (PRESS.includes(event.key)) {
      const button = aimed ?? usable(".rd-main")[0];
      act = () => (button ? button.click() : waitForAnswers(screen));
    } else if (AIM.includes(event.key) && team && (aimed || team.hasAttribute("data-entered"))) {
      act = () => aim(aimed ? (aimed.nextElementSibling ?? team) : team.querySelector("button"));
    } else if (AIM.includes(event.key)) {
      const from = team ?? aimed ?? usable(".rd-main")[0];
      act = () => aim(ring[(ring.indexOf(from) + 1) % ring.length]);
    } else if (tick) {
      act = () => (tick.click(), aim(team.nextElementSibling));
    } else if (team && /^[oyn0-6]$/.test(keyName(event))) {
      act = () => {}; // meant for this team: it must not judge another
    } else if (keyName(event) === "e" && usable(".rd-tick").length) {
      act = () => aim(team?.nextElementSibling ?? screen.querySelector(".rd-grid-team"));
    } else {
      const button = keyName(event) && usable(`.rd-key-${keyName(event)}`)[0];
      if (!button) return;
      act = () => button.click();
    }
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) act();
  };
  addEventListener("keydown", onKey, { capture: true, signal });
  // Otherwise the space bar would press "Annuler" again, after one click on it.
  const release = ({ target }) => {
    target.closest(".rd-play button:not(dialog *)")?.blur();
    if (target.matches(".rd-tick")) document.activeElement.blur();
  };
  screen.addEventListener("focusout", ({ target }) => target.removeAttribute("data-entered"), { signal });
  addEventListener("click", release, { signal });
}
