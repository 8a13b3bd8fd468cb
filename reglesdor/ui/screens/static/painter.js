// The board being edited: a button on each square of the drawn route. A square that the picture does not
// show yet is painted over it, so an edit is seen before matplotlib has redrawn.
const COMMANDS = {
  ArrowLeft: { step: -1 }, ArrowRight: { step: 1 }, Insert: { edit: "insert" }, Delete: { edit: "remove" },
};

function commandOf(event, kinds) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey) return key === "z" ? { edit: "undo" } : null;
  const paint = key.length === 1 && Object.keys(kinds).find((kind) => kinds[kind].keys.toLowerCase().includes(key));
  return paint ? { paint } : COMMANDS[event.key];
}

const colours = ({ colour, ink }) => `--square: ${colour}; --on-square: ${ink}`;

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
  for (const [kind, about] of Object.entries(words.kinds).filter(([, { keys }]) => keys)) {
    const brush = button(brushes, "rd-button", about.name, { paint: kind });
    brush.dataset.kind = kind;
    brush.style.cssText = colours(about);
    brush.appendChild(Object.assign(document.createElement("kbd"), { ariaHidden: "true", textContent: about.keys[0] }));
  }
  const [, , undo] = Object.entries(words.edits).map(([edit, text]) => button(edits, "rd-button rd-small", text, { edit }));
  el.addEventListener("keydown", (event) => {
    const command = commandOf(event, words.kinds);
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
      const about = words.kinds[kind];
      const drawn = !picture.hidden && pictured[index] === kind;
      stop.textContent = drawn ? "" : about.mark;
      stop.classList.toggle("painter-drawn", drawn);
      stop.dataset.kind = kind;
      stop.disabled = index === 0;
      stop.tabIndex = index === cursor ? 0 : -1;
      stop.setAttribute("aria-label", `${words.square} ${index}, ${about.name}`);
      stop.setAttribute("aria-current", index === cursor);
      stop.style.cssText = `left: ${centres[index][0]}%; top: ${centres[index][1]}%; --size: ${diameters[index]}cqw; ${colours(about)}`;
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
