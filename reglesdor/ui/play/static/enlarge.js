// A closer look at a lesson, in every window: its played cards one at a time, or the rule's full text.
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
    channel.postMessage({ card: next });
    show(next);
  });
  panel.addEventListener("toggle", ({ target, newState }) => {
    if (newState !== (target.dataset.told ?? "closed")) channel.postMessage({ text: (target.dataset.told = newState) });
  }, { capture: true });
  channel.onmessage = ({ data: { card, text } }) => {
    const fullText = panel.querySelector("[popover]");
    if (!text) show(card);
    else if (fullText) fullText.togglePopover((fullText.dataset.told = text) === "open");
  };
  signal.addEventListener("abort", () => channel.close());
}
