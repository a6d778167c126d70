// Builds and patches the page. A string only ever becomes a text node, so nothing can be read as markup.

const SVG = "http://www.w3.org/2000/svg";

function build(node, classes, rest) {
  const first = rest[0];
  const properties = first?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) continue;
    if (name === "is") classes.push(...Object.keys(value).filter((key) => value[key]));
    else if (name === "vars") for (const key in value) node.style.setProperty(`--${key}`, value[key]);
    else if (name === "key") node.setAttribute("data-key", value);
    else if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  if (classes.length) node.setAttribute("class", classes.join(" "));
  node.append(...shown(rest));
  return node;
}

function shown(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

/** h("button.primary", {onclick, is: {chosen: true}, vars: {size: 2}, key: "a"}, "text", child) */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag || "div"), classes, rest);
}

export function s(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS(SVG, tag), classes, rest);
}

/** Make `parent` show these children, keeping the nodes that match, and with them focus and transitions. */
export function patch(parent, ...children) {
  const wanted = shown(children).map((child) => (child instanceof Node ? child : new Text(child)));
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (!spare.has(identity(node))) spare.set(identity(node), []);
    spare.get(identity(node)).push(node);
  }
  const nodes = wanted.map((node) => {
    const old = spare.get(identity(node))?.shift();
    return old ? update(old, node) : node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function identity(node) {
  return node instanceof Element ? `${node.nodeName} ${node.dataset.key ?? node.classList[0]}` : "";
}

function update(old, fresh) {
  if (old === fresh) return old;
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content security policy refuses a style attribute, and allows the style object.
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else old.setAttribute(name, value);
  }
  old.onclick = fresh.onclick;
  patch(old, [...fresh.childNodes]);
  return old;
}

export const range = (count) => Array.from({ length: count }, (_, index) => index);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Neighbouring seats get hues that are far apart. */
export const seatColour = (seat) => `hsl(${(42 + seat * 137.5) % 360} 72% 68%)`;

export function avatar(name, seat) {
  const initial = [...name][0].toUpperCase();
  return h("span.avatar", { vars: { seat: seatColour(seat) }, "aria-hidden": true }, initial);
}
