// Several played cards beside a rule are too small for the back of the room. This shows one at a time, in every window.
import { fit } from "./fit.js";

export function enlargeCards(panel, signal) {
  const channel = new BroadcastChannel("reglesdor-enlarge");
  const cards = () => [...panel.querySelectorAll(".rd-lesson .rd-answer")];
  function show(index) {
    cards().forEach((card, place) => card.classList.toggle("rd-enlarged", place === index));
    fit(panel);
  }
  panel.addEventListener("click", ({ target }) => {
    if (!target.closest(".rd-enlarge")) return;
    const next = cards().findIndex((card) => card.matches(".rd-enlarged")) + 1; // after the last, the rule again
    channel.postMessage(next);
    show(next);
  });
  channel.onmessage = ({ data }) => show(data);
  signal.addEventListener("abort", () => channel.close());
}
