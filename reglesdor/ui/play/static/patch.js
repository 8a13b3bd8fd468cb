// Much of a region is often as it was: replacing only what differs spares the rest a new layout.
const parsed = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;

export const patch = (region, html) => patchChildren(region, parsed(html));

// Unlike patch, it never turns one button into another.
export function refill(region, html) {
  const [before, after] = [region, parsed(html)].map((each) => [...each.childNodes]);
  let kept = 0;
  while (before[kept]?.isEqualNode(after[kept] ?? null)) kept += 1;
  before.slice(kept).forEach((node) => node.remove());
  region.append(...after.slice(kept));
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
