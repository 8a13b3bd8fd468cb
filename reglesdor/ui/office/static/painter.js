// The board being edited: a button on each square of the drawn route. A square that the picture does not
// show yet is painted over it, so an edit is seen before matplotlib has redrawn.
const BRUSHES = { question: "?", plus_one: "1", plus_two: "2", accident: "A", rest: "Z" };
const KEYS = {
  // On a French keyboard, "," "&" and "é" are the keys of "?" "1" and "2" without Shift.
  question: "?,q", plus_one: "1&", plus_two: "2é", accident: "a-", rest: "z",
};
const COMMANDS = {
  ArrowLeft: { step: -1 }, ArrowRight: { step: 1 }, Insert: { edit: "insert" }, Delete: { edit: "remove" },
};

function commandOf(event) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey) return key === "z" ? { edit: "undo" } : null;
  const paint = key.length === 1 && Object.keys(KEYS).find((kind) => KEYS[kind].includes(key));
  return paint ? { paint } : COMMANDS[event.key];
}

function render({ model, el }) {
  const words = model.get("words");
  el.innerHTML = `
    <div class="painter-brushes"></div>
    <div class="painter-route">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true"><polyline/></svg>
      <img alt=""><div></div>
    </div>
    <div class="painter-edits"><p role="status"></p></div>
    <p class="rd-muted"></p>`;
  const [brushes, route, edits, hint] = el.children;
  const [sketch, picture, stops] = route.children;
  hint.textContent = words.hint;

  const button = (parent, className, text, command) => {
    const made = Object.assign(document.createElement("button"), { className, textContent: text });
    made.classList.add("rd-repeatable");
    made.addEventListener("click", () => model.send(command));
    return parent.appendChild(made);
  };
  for (const [kind, key] of Object.entries(BRUSHES)) {
    const brush = button(brushes, "rd-button", words.kinds[kind], { paint: kind });
    brush.dataset.kind = kind;
    brush.insertAdjacentHTML("beforeend", `<kbd aria-hidden="true">${key}</kbd>`);
  }
  const [, , undo] = Object.entries(words.edits).map(([edit, text]) => button(edits, "rd-button rd-small", text, { edit }));
  el.addEventListener("keydown", (event) => {
    const command = commandOf(event);
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    model.send(command);
  });

  const draw = () => {
    const { squares, cursor, centres, diameters, count, undoable } = model.get("board");
    const { url, squares: pictured = [] } = model.get("picture");
    const focused = stops.contains(document.activeElement) || (document.activeElement === undo && !undoable);
    picture.hidden = pictured.length !== squares.length;
    if (url && picture.src !== url) picture.src = url;
    sketch.firstChild.setAttribute("points", centres.join(" "));
    while (stops.children.length > squares.length) stops.lastChild.remove();
    squares.forEach((kind, index) => {
      const stop = stops.children[index] ?? button(stops, "painter-stop", "", { select: index });
      const drawn = !picture.hidden && pictured[index] === kind;
      stop.textContent = drawn ? "" : kind === "accident" ? "−2" : words.kinds[kind];
      stop.classList.toggle("painter-drawn", drawn);
      stop.dataset.kind = kind;
      stop.disabled = index === 0;
      stop.tabIndex = index === cursor ? 0 : -1;
      stop.setAttribute("aria-label", `${words.square} ${index}, ${words.kinds[kind]}`);
      stop.setAttribute("aria-current", index === cursor);
      stop.style.cssText = `left: ${centres[index][0]}%; top: ${centres[index][1]}%; --size: ${diameters[index]}cqw`;
    });
    edits.firstChild.textContent = count;
    undo.disabled = !undoable;
    if (focused) stops.children[cursor].focus({ preventScroll: true });
  };
  model.on("change:board", draw);
  model.on("change:picture", draw);
  draw();

  // ipywidgets puts `el` in the page some time after this returns.
  const focus = () => model.get("focused") && stops.querySelector("[aria-current=true]").focus({ preventScroll: true });
  const shown = new ResizeObserver(() => el.offsetWidth && (shown.disconnect(), focus()));
  shown.observe(el);
  model.on("change:focused", focus);
}

export default { render };
