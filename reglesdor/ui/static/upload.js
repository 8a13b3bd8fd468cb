// A file picker that checks the size first: a message too large for the websocket vanishes without a word.
function render({ model, el }) {
  const { label, accept, multiple, limit } = model.get("options");
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple, hidden: true });
  const button = Object.assign(document.createElement("button"), { className: "rd-button", textContent: label });
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const files = [...input.files];
    input.value = ""; // at once, so that a file of the same name can be picked while this one is read
    const names = files.map((file) => file.name);
    if (!files.length) return;
    if (files.reduce((total, file) => total + file.size, 0) > limit) {
      model.send({ names, problem: "size" });
    } else {
      await Promise.all(files.map((file) => file.arrayBuffer())).then(
        (buffers) => model.send({ names, problem: "" }, undefined, buffers),
        () => model.send({ names, problem: "unreadable" }),
      );
    }
  });
  el.append(button, input);
}

export default { render };
