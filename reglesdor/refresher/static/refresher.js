// What scripts add to a page that teaches without them: resuming, and a second try at missed cards.
(() => {
  const { fingerprint } = document.body.dataset;
  const stamp = `r${fingerprint}-`; // Moodle compares what looks like a number as a number
  const cards = [...document.querySelectorAll(".card")];
  const rules = [...document.querySelectorAll(".rule")];
  const [progress, finished, remaining, retry] = [".progress", ".finished", ".remaining", ".retry"].map((selector) =>
    document.querySelector(selector),
  );
  const store = window.refresherStore ?? {
    load: () => localStorage.getItem(`reglesdor-${fingerprint}`),
    save: (state) => localStorage.setItem(`reglesdor-${fingerprint}`, state),
  };
  const answered = new Set(answeredBefore());
  const missed = new Set(); // never stored: nobody is scored alone
  const retrying = new Set();

  const buttonsOf = (card) => [...card.querySelectorAll("input")];
  const isComplete = () => answered.size === cards.length;
  const nextCard = () => cards.find((card) => !answered.has(card) || retrying.has(card));

  function answeredBefore() {
    try {
      const state = store.load() ?? "";
      return state.startsWith(stamp) ? cards.filter((_, index) => state[stamp.length + index] === "1") : [];
    } catch {
      return []; // a sandboxed preview refuses storage
    }
  }

  function save() {
    try {
      store.save(stamp + cards.map((card) => (answered.has(card) ? "1" : "0")).join(""), isComplete());
    } catch (error) {
      console.warn(error); // the page goes on, and the next answer saves everything again
    }
  }

  function showProgress() {
    progress.hidden = false;
    progress.querySelector("progress").value = answered.size;
    progress.querySelector("span").textContent = `${answered.size} / ${cards.length}`;
    finished.hidden = Boolean(nextCard());
    remaining.hidden = !nextCard();
    retry.hidden = Boolean(nextCard()) || missed.size === 0;
  }

  function unfoldIfDone(rule) {
    const isDone = (card) => answered.has(card) && !retrying.has(card);
    rule.querySelector(".takeaway").open = [...rule.querySelectorAll(".card")].every(isDone);
  }

  function record(card) {
    answered.add(card);
    retrying.delete(card);
    save();
    unfoldIfDone(card.closest(".rule"));
    showProgress();
  }

  function choose(card, button) {
    if (!button.hasAttribute("data-right")) missed.add(card);
    record(card);
    const feedback = card.querySelector(".feedback");
    feedback.focus({ preventScroll: true }); // a screen reader says it at once
    for (const each of buttonsOf(card)) each.disabled = true;
    feedback.scrollIntoView({ block: "nearest", behavior: scrolling() });
  }

  function scrolling() {
    return matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth";
  }

  // An arrow would check the next button, and so answer before the last choice is reached. Space answers.
  function browse(card, event) {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    const buttons = buttonsOf(card);
    if (!step || !buttons.includes(event.target)) return;
    event.preventDefault();
    buttons[(buttons.indexOf(event.target) + step + buttons.length) % buttons.length].focus();
  }

  function goTo(card) {
    card.focus({ preventScroll: true }); // a ring around its first choice would look like a hint
    (card.matches("h2 + .card") ? card.closest(".rule") : card).scrollIntoView({ behavior: scrolling() });
  }

  function secondTry() {
    for (const card of missed) {
      retrying.add(card);
      for (const button of buttonsOf(card)) Object.assign(button, { checked: false, disabled: false });
      card.querySelector(".done-before")?.remove();
    }
    missed.clear();
    for (const card of cards) card.hidden = !retrying.has(card);
    for (const rule of rules) rule.hidden = !rule.querySelector(".card:not([hidden])");
    rules.forEach(unfoldIfDone);
    showProgress();
    goTo(nextCard());
  }

  for (const card of cards) {
    card.addEventListener("change", ({ target }) => choose(card, target));
    // The second half of a double click on a button that leads here must not answer.
    card.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
    card.addEventListener("keydown", (event) => browse(card, event));
    card.querySelector("details")?.addEventListener("toggle", ({ target }) => target.open && record(card));
  }
  remaining.addEventListener("click", () => goTo(nextCard()));
  retry.addEventListener("click", secondTry);

  const doneBefore = document.querySelector("#done-before").content;
  for (const card of answered) card.querySelector(".listen").before(doneBefore.cloneNode(true));
  rules.forEach(unfoldIfDone);
  showProgress();
  if (isComplete()) {
    save(); // in case the completion was lost on its way
  } else if (answered.size) {
    history.scrollRestoration = "manual";
    goTo(nextCard());
  }
})();
