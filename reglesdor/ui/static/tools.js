// The buttons that concern this window rather than the game.
const ICONS = {
  home: "M3 11l9-8 9 8M6 9.5V20h12V9.5",
  fullScreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  mute: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 010 6",
  help: "M8.5 8.5a3.5 3.5 0 115.5 3c-1.3.9-2 1.5-2 3M12 19v.1",
};

function toggleFullScreen() {
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
}

// This window is a console only while the projector window that it opened is alive, and holds its lock.
// Then, and only then, is it safe to ask the kernel for answers.
function followProjector(stage, model, signal) {
  const id = sessionStorage.getItem("reglesdor-projector") ?? crypto.randomUUID();
  sessionStorage.setItem("reglesdor-projector", id);
  let level = 0; // 1: a console, 2: a console with the answers
  async function check() {
    const alive = (await navigator.locks.query()).held.some((lock) => lock.name === id && lock.mode === "shared");
    const wanted = !alive ? 0 : sessionStorage.getItem("reglesdor-discreet") ? 1 : 2;
    if (wanted === level || signal.aborted) return;
    // Granted when the projector window goes.
    if (!level) navigator.locks.request(id, { signal }, () => {}).then(check, () => {});
    model.send({ act: "console", value: (level = wanted) });
  }
  stage.addEventListener("click", ({ target }) => {
    if (!target.matches(".rd-discreet")) return;
    sessionStorage.setItem("reglesdor-discreet", level === 2 ? "yes" : "");
    check();
  });
  const channel = new BroadcastChannel(id);
  channel.onmessage = ({ data }) =>
    data.key ? document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { ...data, bubbles: true })) : check();
  signal.addEventListener("abort", () => channel.close());
  check();
  return id;
}

function addTools(stage, { words, help }, model, signal) {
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

  const id = followProjector(stage, model, signal);
  if (document.body.dataset.voila) {
    // noopener gives the window a thread of its own, so that neither waits for the other's drawing.
    const features = "noopener,popup,width=1280,height=720";
    add("projector", "none", () => {
      if (stage.matches(".rd-console")) model.send({ act: "projector" });
      else open(`?view=projector&console=${id}`, "_blank", features);
    });
  }
  add("fullScreen", "g", toggleFullScreen);
  const mute = add("mute", "m", () => {
    localStorage.setItem("reglesdor-muted", !muted());
    mute.ariaPressed = muted();
  });
  mute.ariaPressed = muted();
  add("help", "help", () => dialog.showModal());
  add("home", "none", () => model.send({ act: "home" }));
}
