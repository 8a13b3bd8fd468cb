// Keys press the buttons that are on screen, so they can do nothing that a click could not.
// A clicker has two: "previous" moves the ring from button to button, and "next" presses.
// By itself "next" presses only the yellow button, so it never gives an answer.
// Its "blank screen" sends B or a full stop, so no button may have those keys.
import { flinch, isHeld } from "../../static/click_guard.js";

const PRESS = ["PageDown", "ArrowRight", "ArrowDown", " ", "Enter"];
const AIM = ["PageUp", "ArrowLeft", "ArrowUp"];
const CHOICES = ".rd-choice, .rd-other.rd-right, .rd-other.rd-wrong";
const TEAMS = ".rd-grid-team:has(.rd-tick:enabled)";
const ONE_TEAM = ".rd-grid-team:not([data-all-teams])";
const THE_REST = [".rd-bar-tools .rd-key-p", ".rd-pending", ".rd-other", ".rd-bar-tools button", ".rd-count", ".rd-speak", ".rd-last"];

function keyName(event) {
  if (event.key === "+") return "plus";
  if (event.key === "?") return "help";
  const digit = event.code.match(/^(?:Digit|Numpad)([0-6])$/); // an AZERTY keyboard needs Shift for digits
  if (digit) return digit[1];
  return /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : null;
}

// The yellow button is disabled: "next" starts the 3-2-1, and draws the eye to what is missing.
function waitForAnswers(root) {
  flinch(root.querySelector(".rd-bar .rd-main"));
  if (!isHeld(root)) root.querySelector(".rd-count")?.click();
}

const usable = (scope, selector) =>
  [...scope.querySelectorAll(selector)].filter((each) => each.matches("button:enabled") && each.offsetParent);
const aim = (button) => button?.focus({ focusVisible: true });

// What "previous" goes through, in order.
function ringOf(scope) {
  if (scope.matches("dialog")) return usable(scope, "button");
  const teams = [":not([data-noted])", "[data-noted]"].flatMap((state) => [...scope.querySelectorAll(TEAMS + state)]);
  const choices = usable(scope, CHOICES);
  // Once the room's letter is noted, what is left is to correct a team: the teams come first.
  const answers = usable(scope, ".rd-main").length ? [...teams, ...choices] : [...choices, ...teams];
  return [...new Set([...answers, ...THE_REST.flatMap((selector) => usable(scope, selector))])];
}

// These two return what the key does, if anything. This one is for a ring that is on a team, or inside it.
function inTeam(team, event) {
  const [next, previous] = [PRESS, AIM].map((keys) => keys.includes(event.key));
  const entered = team.hasAttribute("data-entered");
  // The ring stays still on a secret verdict: the key itself says which.
  const [right, wrong] = team.querySelectorAll(".rd-secret .rd-tick");
  if (entered && right && (next || previous)) return () => (next ? right : wrong).click();
  if (next && event.target === team) return () => team.toggleAttribute("data-entered") || team.blur();
  if (previous && entered) return () => aim(team.querySelector("button"));
  if (previous && event.target !== team) return () => aim(event.target.nextElementSibling ?? team);
  if (!/^[oyn0-6]$/.test(keyName(event))) return null;
  return () => {
    const tick = team.querySelector(`[data-keys~="${keyName(event)}"]`);
    if (!tick) return; // meant for this team: it must not judge another
    tick.click();
    if (team.matches(ONE_TEAM)) aim(team.nextElementSibling);
  };
}

function onScreen(scope, team, event) {
  const [main] = usable(scope, ".rd-main");
  const aimed = event.target.matches("button") ? event.target : null;
  const key = keyName(event);
  if (PRESS.includes(event.key)) {
    const button = aimed ?? main;
    return () => (button ? button.click() : waitForAnswers(scope.closest(".rd")));
  }
  if (AIM.includes(event.key)) {
    const ring = ringOf(scope);
    return () => aim(ring[(ring.indexOf(team ?? aimed ?? main) + 1) % ring.length]);
  }
  // E enters the grid. There, a key records the team that is ringed.
  if (key === "e" && usable(scope, ".rd-tick").length) return () => aim(team?.nextElementSibling ?? scope.querySelector(ONE_TEAM));
  const [button] = key ? usable(scope, `.rd-key-${key}, [data-all-teams] [data-keys~="${key}"]`) : [];
  return button && (() => button.click());
}

export function listenToKeys(screen, signal) {
  const onKey = (event) => {
    const elsewhere = !document.body.dataset.voila && !screen.contains(event.target); // another JupyterLab cell
    const lost = document.querySelector(".rd-banner:not([hidden]) button");
    if (lost && PRESS.includes(event.key)) return lost.click();
    if (!screen.isConnected || elsewhere || lost || event.ctrlKey || event.altKey || event.metaKey) return;
    const dialog = document.querySelector(".rd dialog[open]");
    const cover = document.querySelector(".rd-over-game"); // she is typing: only a clicker and Escape act
    if (cover) return dialog || !/^(Page|Escape)/.test(event.key) || event.repeat || cover.querySelector(".rd-close").click();
    if (dialog?.matches(".rd-help") && event.key.startsWith("Arrow")) return;
    const team = event.target.closest(".rd-grid-team");
    const act = (team && inTeam(team, event)) ?? onScreen(dialog ?? screen, team, event);
    if (!act) return;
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
  addEventListener("click", release, { signal });
  screen.addEventListener("focusout", ({ target }) => target.removeAttribute("data-entered"), { signal });
  const noteWrong = (event) => {
    const secret = event.target.closest(".rd-secret");
    if (!secret) return;
    event.preventDefault();
    secret.lastElementChild.click();
  };
  screen.addEventListener("contextmenu", noteWrong, { signal });
}
