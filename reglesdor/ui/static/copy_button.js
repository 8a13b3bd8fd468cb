// A button that copies a text. Only the page may write to the clipboard, and only during a click.
function render({ model, el }) {
  const { label, text, done, refused } = model.get("options");
  const button = Object.assign(document.createElement("button"), { className: "rd-button", textContent: label });
  const said = Object.assign(document.createElement("span"), { role: "status" });
  button.addEventListener("click", () => {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    // Unlike navigator.clipboard, this needs no permission.
    said.textContent = document.execCommand("copy") ? done : refused;
    document.removeEventListener("copy", fill);
  });
  el.append(button, said);
}

export default { render };
