// A button that copies a text. Only the page may write to the clipboard, and only during a click.
function render({ model, el }) {
  const { label, text, done, refused } = model.get("options");
  const button = Object.assign(document.createElement("button"), { className: "rd-button", textContent: label });
  const said = Object.assign(document.createElement("span"), { role: "status" });
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text);
      said.textContent = done;
    } catch {
      said.textContent = refused;
    }
  });
  el.append(button, said);
}

export default { render };
