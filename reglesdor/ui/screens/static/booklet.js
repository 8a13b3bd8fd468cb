// A booklet's lines, each with what it is taken for. The page only sends clicks: the kernel decides.
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function render({ model, el }) {
  const words = model.get("words");
  const group = Math.random().toString(36).slice(2);

  function buildRow([text, item], line) {
    const choices = element("div", "booklet-roles");
    choices.setAttribute("role", "radiogroup");
    choices.setAttribute("aria-label", text);
    for (const [role, label] of words.roles) {
      const radio = Object.assign(element("input", ""), { type: "radio", name: `${group}-${line}`, value: role });
      radio.onchange = () => model.send({ line, role });
      // The lines move after a click, so a double click's second half would change another one.
      radio.onclick = (event) => event.detail < 2;
      choices.append(element("label", "", radio, label));
    }
    const wording = element("p", item ? "booklet-item" : "", text);
    return element("div", "booklet-line", element("b", "booklet-number"), wording, choices, element("div", "booklet-more"));
  }

  function action(label, message, classes = "") {
    const button = element("button", `rd-button rd-small ${classes}`, label);
    button.onclick = () => model.send(message);
    return button;
  }

  function extras(marks, line) {
    const parts = marks.notes[line] ? [element("span", "", marks.notes[line])] : [];
    if (marks.cuts[line]) {
      const [spellings, chosen] = marks.cuts[line];
      const choice = (spelling) => action(spelling, { line, spelling }, spelling === chosen ? "rd-selected" : "");
      parts.push(element("span", "", words.cut), ...spellings.map(choice));
    }
    if (marks.last === line) parts.push(...marks.offers.map(([offer, label]) => action(label, { line, offer }, "booklet-offer")));
    return parts;
  }

  function update() {
    const marks = model.get("marks");
    const alike = new Set(marks.offers.find(([offer]) => offer === "like")?.[2]);
    const questions = new Set(marks.questions);
    const focused = rows.find((row) => row.lastChild.contains(document.activeElement));
    rows.forEach((row, line) => {
      row.dataset.role = marks.roles[line];
      row.classList.toggle("booklet-question", questions.has(line));
      row.classList.toggle("booklet-alike", alike.has(line));
      row.firstChild.textContent = marks.numbers[line] ?? "";
      for (const radio of row.querySelectorAll("input")) radio.checked = radio.value === marks.roles[line];
      row.lastChild.replaceChildren(...extras(marks, line));
    });
    focused?.querySelector("input:checked")?.focus({ preventScroll: true });
    rows[marks.last]?.scrollIntoView({ block: "nearest" });
  }

  const reveal = ({ line }) => rows[line].scrollIntoView({ block: "center" });
  const rows = model.get("lines").map(buildRow);
  el.replaceChildren(...rows);
  update();
  model.on("change:marks", update);
  model.on("msg:custom", reveal);
}

export default { render };
