// The checks of looking.py, which runs them in the page.
// biome-ignore-all lint/correctness/noUnusedVariables: looking.py calls pageFaults and sightFaults.

const MIN_TEXT_PX = 12;
const MIN_TARGET_PX = 40;
const ROUNDING_PX = 0.5;
const TARGETS = "button, a[href], input, select, textarea, summary, [role=button]";
// A game's poster is a picture, and motion repeats what the story says.
const PICTURES = ".game-art, .motion";

function named(node) {
  const words = (node.getAttribute("aria-label") ?? node.textContent).trim().slice(0, 30);
  return `${[node.localName, ...node.classList].join(".")} "${words}"`;
}

function lineage(node) {
  return node ? [node, ...lineage(node.parentElement)] : [];
}

/** Not if it is hidden, or shrunk to a dot for screen readers. */
function isShown(node) {
  const isDot = (each) => {
    const { width, height } = each.getBoundingClientRect();
    return width <= 1 && height <= 1 && getComputedStyle(each).overflow !== "visible";
  };
  const boxed = lineage(node).find((each) => getComputedStyle(each).display !== "contents");
  return boxed.checkVisibility({ visibilityProperty: true }) && !lineage(node).some(isDot);
}

function textSize(node) {
  const stretch = ({ a, b, c, d }) => Math.sqrt(Math.abs(a * d - b * c));
  const size = Number.parseFloat(getComputedStyle(node).fontSize);
  if (node instanceof SVGGraphicsElement) return size * stretch(node.getScreenCTM());
  return lineage(node).reduce((scaled, each) => {
    const { transform, scale, zoom } = getComputedStyle(each);
    return scaled * stretch(new DOMMatrix(transform)) * (Number.parseFloat(scale) || 1) * Number(zoom);
  }, size);
}

function textFault(node) {
  const hasText = [...node.childNodes].some((child) => child instanceof Text && child.data.trim());
  if (!hasText || node.closest(PICTURES)) return null;
  const size = textSize(node);
  return size < MIN_TEXT_PX - 0.05 && `${size.toFixed(1)} px text in ${named(node)}`;
}

function targetFault(node) {
  const isIdle = node.getAttribute("aria-disabled") === "true" && !node.onclick;
  if (!(node.matches(TARGETS) || node.onclick) || isIdle) return null;
  const target = (node.matches("[type=checkbox], [type=radio]") && node.closest("label")) || node;
  const { width, height } = target.getBoundingClientRect();
  const isSmall = Math.min(width, height) < MIN_TARGET_PX - ROUNDING_PX;
  return isSmall && `a target of ${Math.round(width)}x${Math.round(height)} px: ${named(node)}`;
}

function scrollFault(node) {
  const scrolls = ["auto", "scroll"].includes(getComputedStyle(node).overflowX);
  return scrolls && node.scrollWidth > node.clientWidth + 1 && `${named(node)} scrolls sideways`;
}

function pageFaults({ width }) {
  const top = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  const nodes = [top, ...top.querySelectorAll("*")].filter(isShown);
  const pageWidth = document.documentElement.scrollWidth;
  return [
    pageWidth > width && `the page is ${pageWidth} px wide, and scrolls sideways`,
    ...nodes.flatMap((node) => [scrollFault(node), textFault(node), targetFault(node)]),
  ].filter(Boolean);
}

function sightFault(node, { width, height }) {
  if (!isShown(node)) return `${named(node)} is hidden`;
  const box = node.getBoundingClientRect();
  if (box.width < 1 || box.height < 1) return `${named(node)} has no size`;
  if (Math.min(box.left, box.top, width - box.right, height - box.bottom) < -1) return `${named(node)} is off screen`;
  // The middle of it and of each edge, which a round thing has too.
  const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
  const [across, down] = [Math.max(0, box.width / 2 - 3), Math.max(0, box.height / 2 - 3)];
  const points = [[x, y], [x - across, y], [x + across, y], [x, y - down], [x, y + down]];
  const isClear = (hit) => {
    if (node.contains(hit)) return true;
    // A point can fall between the strokes of a drawing, or through something that takes no clicks.
    const hasHoles = node instanceof SVGElement || getComputedStyle(node).pointerEvents === "none";
    return hasHoles && (hit?.contains(node) || node.ownerSVGElement?.contains(hit));
  };
  // A shield against double clicks is clear, and gone in a moment.
  const topAt = (point) => document.elementsFromPoint(...point).find((hit) => !hit.matches(".click-shield")) ?? null;
  const cover = points.map(topAt).find((hit) => !isClear(hit));
  return cover !== undefined && `${named(node)} is cut off or covered by ${cover ? named(cover) : "the edge"}`;
}

function sightFaults(nodes, window) {
  return nodes.length ? nodes.map((node) => sightFault(node, window)).filter(Boolean) : ["nothing matches"];
}
