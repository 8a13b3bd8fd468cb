// One window of the browser is the console: the first to ask, then the next when that one goes or loses its
// kernel. It asks for answers only while a projector window is alive, since the room then looks elsewhere.
import { PROJECTOR } from "../../static/projector_window.js";

const CONSOLE = "reglesdor-console";
const DISCREET = "reglesdor-discreet"; // shared by all tabs: a new one must not bring the answers back

export function linkToProjector(stage, model, signal) {
  let resign = null; // set while this window is the console
  let sent = { notes: false, secrets: false };
  let watching = false;
  const projectorIsOpen = async () =>
    (await navigator.locks.query()).held.some((lock) => lock.name === PROJECTOR && lock.mode === "shared");

  async function check() {
    const open = await projectorIsOpen();
    if (signal.aborted) return;
    if (open && !watching) {
      watching = true; // the lock is granted when the projector window goes
      navigator.locks.request(PROJECTOR, { signal }, () => (watching = false)).then(check, () => {});
    }
    const notes = open && Boolean(resign);
    const secrets = notes && !localStorage.getItem(DISCREET);
    if (notes !== sent.notes || secrets !== sent.secrets) model.send((sent = { notes, secrets }));
  }

  let candidacy = null;
  function stand() {
    if (candidacy) return;
    candidacy = new AbortController();
    const reign = () => new Promise((resolve) => ((resign = resolve), check()));
    navigator.locks.request(CONSOLE, { signal: candidacy.signal }, reign).catch(() => {});
  }
  function standDown() {
    candidacy?.abort();
    candidacy = null;
    resign?.();
    resign = null;
  }
  stand();
  addEventListener("rd-lost", standDown, { signal });
  addEventListener("rd-answered", stand, { signal });

  stage.addEventListener("click", ({ target }) => {
    if (!target.matches(".rd-discreet")) return;
    localStorage.setItem(DISCREET, sent.secrets ? "yes" : "");
    check();
  });
  const channel = new BroadcastChannel(PROJECTOR);
  channel.onmessage = ({ data: { opened, press, beat } }) => {
    if (opened) check();
    if (press && resign) document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { ...press, bubbles: true }));
    // A minimised window's timers run once a minute, but its messages arrive at once.
    if (beat && document.hidden) dispatchEvent(new Event("rd-wake"));
  };
  signal.addEventListener("abort", () => (channel.close(), standDown()));

  return async function openProjector() {
    // noopener gives the window a thread of its own, so that neither waits for the other's drawing.
    if (await projectorIsOpen()) model.send({ projector: "open" });
    else open("?view=projector&console=1", "_blank", "noopener,popup,width=1280,height=720");
  };
}
