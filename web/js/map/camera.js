// Which part of each map is in view. It outlasts patches, and follows the party and the choice.
const READABLE = 1; // the zoom at which keys can be read, and rooms tapped
const CLOSE = 1.6;
const EDGE = 0.22; // the share of each side that the party is kept out of
export const CLOSEST = 5;

const views = new Map(); // by data-map: x, y and k as in d3-zoom, and what was last followed
const sizes = new WeakMap();
const frames = new WeakMap(); // x, y, width and height of the part that no button covers

export const numbers = (text) => text?.split(" ").map(Number);
export const viewOf = (svg) => views.get(svg.dataset.map);
export const sizeOf = (svg) => sizes.get(svg);
export const middleOf = (svg) => middle(frames.get(svg));
const middle = ([x, y, width, height]) => [x + width / 2, y + height / 2];
const marksOf = (svg) => document.getElementById(svg.dataset.marks).dataset;
export const extentOf = (svg) => numbers(marksOf(svg).extent);

export function look(svg, { x, y, k }) {
  Object.assign(viewOf(svg), { x, y, k });
  const [group, transform] = [svg.firstChild, `translate(${x} ${y})scale(${k})`];
  if (group.getAttribute("transform") !== transform) group.setAttribute("transform", transform);
}

export function fittingZoom(svg) {
  const [[, , width, height], [, , across, down]] = [frames.get(svg), extentOf(svg)];
  return Math.min(width / across, height / down, CLOSE);
}

// As near to the middle as the point can be, without showing more than needed beyond the map.
export function centredOn(svg, point, k) {
  const [frame, extent] = [frames.get(svg), extentOf(svg)];
  const [x, y] = [0, 1].map((axis) => {
    const [start, length] = [extent[axis] * k - frame[axis], extent[axis + 2] * k];
    const spare = frame[axis + 2] - length;
    if (spare >= 0 || !point) return spare / 2 - start;
    return Math.max(spare - start, Math.min(-start, middle(frame)[axis] - point[axis] * k));
  });
  return { x, y, k };
}

export const wholeOf = (svg) => centredOn(svg, undefined, fittingZoom(svg));

export function opening(svg) {
  const { here, chosen, first } = marksOf(svg);
  const k = Math.max(fittingZoom(svg), svg.dataset.point ? 0 : READABLE);
  return centredOn(svg, numbers(here ?? chosen ?? first), k);
}

function isWellInView(svg, point) {
  const { x, y, k } = viewOf(svg);
  const frame = frames.get(svg);
  const shares = [x, y].map((shift, i) => (shift + point[i] * k - frame[i]) / frame[i + 2]);
  return shares.every((share) => share > EDGE && share < 1 - EDGE);
}

// The style sheet says where the buttons are, as the map's scroll padding.
export function resize(svg, width, height) {
  if (!width || !height) return;
  const { scrollPaddingTop, scrollPaddingRight } = getComputedStyle(svg);
  const [top, right] = [scrollPaddingTop, scrollPaddingRight].map((n) => Number.parseFloat(n) || 0);
  sizes.set(svg, [width, height]);
  frames.set(svg, [0, top, Math.max(width - right, 1), Math.max(height - top, 1)]);
  follow(svg);
}

// A room that was tapped on the map is under the finger, and must stay there.
export function follow(svg, wasTapped) {
  const size = sizeOf(svg);
  if (!size) return;
  const { here, chosen, whole } = marksOf(svg);
  if (!viewOf(svg)) views.set(svg.dataset.map, { ...opening(svg), here, chosen, size });
  const view = viewOf(svg);
  const [wider, taller] = size.map((side, axis) => side - view.size[axis]);
  const isResized = Boolean(wider || taller);
  const isFramed = whole && (whole !== view.whole || isResized);
  const hasChosen = chosen !== view.chosen && !wasTapped && !svg.dataset.point;
  const hasMoved = here !== view.here || isResized;
  const point = numbers((hasMoved && here) || (hasChosen && chosen) || undefined);
  Object.assign(view, { here, chosen, whole, size, x: view.x + wider / 2, y: view.y + taller / 2 });
  if (isFramed) look(svg, wholeOf(svg));
  else look(svg, point && !isWellInView(svg, point) ? centredOn(svg, point, view.k) : view);
}
