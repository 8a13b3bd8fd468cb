// One step of « Accueil individuel », already escaped. It fits the window, and answers the game's keys.
import { fit } from "../../play/static/fit.js";
import { listenToKeys } from "../../play/static/keys.js";
import { ignoreSlideShowKey } from "../../static/projector_window.js";

function render({ model, el }) {
  const life = new AbortController();
  const { signal } = life;
  const draw = () => {
    el.innerHTML = model.get("value");
    fit(el);
  };
  model.on("change:value", draw);
  draw();
  let screen;
  const resized = new ResizeObserver(() => {
    fit(el);
    if (!screen && (screen = el.closest(".rd-induction"))) listenToKeys(screen, signal);
  });
  resized.observe(el);
  document.fonts.addEventListener("loadingdone", () => fit(el), { signal });
  if (document.body.dataset.voila) ignoreSlideShowKey(signal);
  return () => {
    life.abort();
    resized.disconnect();
  };
}

export default { render };
