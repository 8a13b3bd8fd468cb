// What every screen needs from the browser: messages, confirmations, downloads and the address.
import { guardClicks } from "./click_guard.js";
import { watchKernel } from "./lifeline.js";
import { becomeProjector } from "./projector_window.js";

const NOTICE_MS = 6000;

function save(name, data) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

async function attached(el) {
  while (!el.closest(".rd")) await new Promise((resolve) => setTimeout(resolve, 5));
  return el.closest(".rd");
}

function render({ model, el }) {
  const life = new AbortController();
  const { signal } = life;
  el.innerHTML = `
    <div class="rd-banner" role="alert" hidden><span></span><button class="rd-button rd-main"></button></div>
    <div class="rd-toasts">
      <div role="status"><p class="rd-toast rd-busy" hidden></p></div>
      <div role="alert"><p class="rd-toast rd-window-message" hidden><span></span><button class="rd-button rd-small"></button></p></div>
    </div>
    <dialog class="rd-dialog" aria-labelledby="rd-question">
      <p id="rd-question"></p>
      <form method="dialog"><button class="rd-button" value="no"></button><button class="rd-button rd-main" value="yes"></button></form>
    </dialog>`;
  const [banner, busy, toast, dialog] = [".rd-banner", ".rd-busy", ".rd-window-message", "dialog"].map((s) => el.querySelector(s));

  let fading;
  const handlers = {
    notify({ text, error }) {
      toast.children[0].textContent = text;
      toast.children[1].textContent = model.get("words").close;
      toast.classList.toggle("rd-failed", error);
      toast.hidden = false;
      clearTimeout(fading);
      if (!error) fading = setTimeout(() => (toast.hidden = true), NOTICE_MS);
    },
    confirm({ text, yes }) {
      const [no, ok] = dialog.querySelectorAll("button");
      dialog.firstElementChild.textContent = text;
      no.textContent = model.get("words").no;
      ok.textContent = yes;
      dialog.returnValue = "no";
      dialog.showModal();
    },
    async quit() {
      const xsrf = document.cookie.match(/\b_xsrf=([^;]*)/)?.[1];
      const answer = await fetch("/reglesdor/quit", { method: "POST", headers: { "X-XSRFToken": xsrf } }).catch(() => ({}));
      if (!answer.ok) return handlers.notify({ text: model.get("words").notClosed, error: true });
      neighbours.postMessage("closed");
      sayGoodbye();
    },
    download: ({ name }, [data]) => save(name, data),
  };
  model.on("msg:custom", (message, buffers) => handlers[message.type]?.(message, buffers));
  dialog.addEventListener("close", () => dialog.returnValue === "yes" && model.send({ type: "confirmed" }));

  const follow = (trait, apply) => {
    model.on(`change:${trait}`, () => apply(model.get(trait)));
    apply(model.get(trait));
  };
  follow("busy", (text) => Object.assign(busy, { textContent: text, hidden: !text }));
  if (document.body.dataset.voila) {
    follow("words", ({ language, title }) => {
      document.documentElement.lang = language;
      document.title = title;
      localStorage.setItem("reglesdor-language", language); // for the next loading screen
    });
    follow("query", (query) => {
      const address = new URL(location);
      for (const [name, value] of Object.entries(query)) {
        value === null ? address.searchParams.delete(name) : address.searchParams.set(name, value);
      }
      history.replaceState(null, "", address);
    });
  }

  const { follows, fullScreen } = model.get("words");
  watchKernel(model, banner, follows ? becomeProjector(el, fullScreen, signal) : () => {}, signal);
  // The windows of one browser tell each other when to look at the store, and so need not poll it fast.
  const neighbours = new BroadcastChannel("reglesdor-changed");
  let alone = true;
  neighbours.onmessage = ({ data }) => {
    alone = false;
    if (data === "opened") neighbours.postMessage("here");
    else if (data === "closed") sayGoodbye();
    else if (data !== "here") model.send({ type: "look" });
  };
  neighbours.postMessage("opened");
  function sayGoodbye() {
    const farewell = Object.assign(document.createElement("main"), { className: "splash" });
    farewell.innerHTML = '<h1 class="splash-title"></h1><p></p>';
    farewell.firstChild.textContent = model.get("words").title;
    farewell.lastChild.textContent = model.get("words").closed;
    life.abort();
    document.body.replaceChildren(farewell);
  }
  signal.addEventListener("abort", () => neighbours.close());

  attached(el).then((root) => {
    // Every field inherits these. Edge may otherwise send what is typed, names included, to Microsoft.
    root.setAttribute("spellcheck", "false");
    root.setAttribute("writingsuggestions", "false");
    guardClicks(root, signal);
    root.addEventListener("rd-played", () => alone || neighbours.postMessage("played"), { signal });
    // Hiding it twice would have the browser draw a frame while the click is on its way.
    root.addEventListener("click", (event) => event.target.closest("button") && (toast.hidden ||= true), { signal });
    // A clicker's "next" also starts the next group's game.
    // The projector window only passes its keys to the console.
    addEventListener("keydown", ({ key, repeat, target }) => {
      const idle = !follows && target === document.body && !repeat && ["PageDown", "Enter", " "].includes(key);
      const start = root.querySelector(".rd-setup .rd-last");
      if (idle && start?.offsetParent) start.click();
    }, { signal });
    root.classList.add("rd-ready");
    document.getElementById("splash")?.remove();
  });
  return () => life.abort();
}

export default { render };
