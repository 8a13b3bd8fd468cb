// Most of a scoreboard is as it was: replacing only what differs spares the rest a new layout.
export function patch(region, html) {
  const wanted = document.createElement("template");
  wanted.innerHTML = html;
  patchChildren(region, wanted.content);
}

function patchChildren(parent, wanted) {
  const [before, after] = [parent, wanted].map((each) => [...each.childNodes]);
  if (before.length !== after.length) return parent.replaceChildren(...after);
  before.forEach((node, index) => {
    const next = after[index];
    if (node.isEqualNode(next)) return;
    if (!(node instanceof HTMLElement) || node.tagName !== next.tagName) return node.replaceWith(next);
    // A box that fit.js has shrunk stays so for as long as its text does.
    if (node.hasAttribute("data-fit")) return node.innerHTML === next.innerHTML || node.replaceWith(next);
    for (const name of new Set([...node.getAttributeNames(), ...next.getAttributeNames()])) {
      const value = next.getAttribute(name);
      if (value !== node.getAttribute(name)) value === null ? node.removeAttribute(name) : node.setAttribute(name, value);
    }
    patchChildren(node, next);
  });
}
