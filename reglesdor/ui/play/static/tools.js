// The buttons that concern this window rather than the game.
import { toggleFullScreen } from "../../static/projector_window.js";
import { linkToProjector } from "./console_link.js";
import { muted, toggleMute } from "./sounds.js";

const ICONS = {
  home: "M3 11l9-8 9 8M6 9.5V20h12V9.5",
  fullScreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  mute: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 010 6",
  help: "M8.5 8.5a3.5 3.5 0 115.5 3c-1.3.9-2 1.5-2 3M12 19v.1",
};

export function addTools(stage, { words, help }, model, signal) {
  const row = stage.querySelector(".rd-tools");
  const add = (name, key, onClick) => {
    const button = Object.assign(document.createElement("button"), { className: `rd-button rd-small rd-key-${key}` });
    if (ICONS[name]) {
      button.classList.add("rd-icon");
      button.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
      button.title = button.ariaLabel = words[name];
    } else {
      button.textContent = words[name];
    }
    button.addEventListener("click", onClick);
    return row.appendChild(button);
  };

  const dialog = Object.assign(document.createElement("dialog"), { className: "rd-dialog rd-help", ariaLabel: words.help });
  dialog.innerHTML = `<form method="dialog"><button class="rd-button rd-main rd-key-help"></button></form><div tabindex="0">${help}</div>`;
  dialog.querySelector("button").textContent = words.close;
  stage.append(dialog);

  const openProjector = linkToProjector(stage, model, signal);
  if (document.body.dataset.voila) add("projector", "none", openProjector);
  add("fullScreen", "g", toggleFullScreen);
  const mute = add("mute", "m", () => {
    toggleMute();
    mute.ariaPressed = muted();
  });
  mute.ariaPressed = muted();
  const helpButton = add("help", "help", () => dialog.showModal());
  dialog.addEventListener("close", () => helpButton.blur()); // or a clicker's "next" would open it again
  Object.assign(add("home", "none").dataset, { verb: "leave", value: "" });
}
