// A file picker that checks the size first: a message too large for the websocket vanishes without a word.
const PIECE_BYTES = 32e6;

async function send(model, files, names) {
  let pieces = 0;
  for (; files.length === 1 && files[0].size > PIECE_BYTES; pieces++) {
    model.send({ piece: pieces }, undefined, [await files[0].slice(0, PIECE_BYTES).arrayBuffer()]);
    files = [files[0].slice(PIECE_BYTES)];
  }
  model.send({ names, pieces, problem: "" }, undefined, await Promise.all(files.map((file) => file.arrayBuffer())));
}

function render({ model, el }) {
  const { label, accept, multiple, limit, sending } = model.get("options");
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple, hidden: true });
  const button = Object.assign(document.createElement("button"), { className: "rd-button", textContent: label });
  model.on("msg:custom", () => Object.assign(button, { textContent: label, disabled: false }));
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const files = [...input.files];
    input.value = ""; // at once, so that a file of the same name can be picked while this one is read
    const names = files.map((file) => file.name);
    if (!files.length) return;
    if (files.reduce((total, file) => total + file.size, 0) > limit) {
      model.send({ names, problem: "size" });
    } else {
      Object.assign(button, { textContent: sending, disabled: true }); // a large file takes seconds
      await send(model, files, names).catch(() => model.send({ names, problem: "unreadable" }));
    }
  });
  el.append(button, input);
}

export default { render };
