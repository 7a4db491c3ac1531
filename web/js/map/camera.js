// Which part of each map is in view. It outlasts patches, and follows the party and the choice.
const READABLE = 1; // the zoom at which keys can be read, and rooms tapped
const CLOSE = 1.6;
const EDGE = 0.22; // the share of each side that the party is kept out of
export const CLOSEST = 5;

const views = new Map(); // by data-map: x, y and k as in d3-zoom, and what was last followed
const sizes = new WeakMap();

export const numbers = (text) => text?.split(" ").map(Number);
export const viewOf = (svg) => views.get(svg.dataset.map);
export const sizeOf = (svg) => sizes.get(svg);
const marksOf = (svg) => document.getElementById(svg.dataset.marks).dataset;
export const extentOf = (svg) => numbers(marksOf(svg).extent);

export function look(svg, { x, y, k }) {
  Object.assign(viewOf(svg), { x, y, k });
  const [group, transform] = [svg.firstChild, `translate(${x} ${y})scale(${k})`];
  if (group.getAttribute("transform") !== transform) group.setAttribute("transform", transform);
}

export function fittingZoom(svg) {
  const [[width, height], [, , across, down]] = [sizeOf(svg), extentOf(svg)];
  return Math.min(width / across, height / down, CLOSE);
}

// As near to the middle as the point can be, without showing more than needed beyond the map.
export function centredOn(svg, point, k) {
  const [size, extent] = [sizeOf(svg), extentOf(svg)];
  const [x, y] = [0, 1].map((axis) => {
    const [start, length] = [extent[axis] * k, extent[axis + 2] * k];
    const spare = size[axis] - length;
    if (spare >= 0 || !point) return spare / 2 - start;
    return Math.max(spare - start, Math.min(-start, size[axis] / 2 - point[axis] * k));
  });
  return { x, y, k };
}

export function opening(svg) {
  const { here, chosen, first } = marksOf(svg);
  const k = Math.max(fittingZoom(svg), svg.dataset.point ? 0 : READABLE);
  return centredOn(svg, numbers(here ?? chosen ?? first), k);
}

function isWellInView(svg, point) {
  const { x, y, k } = viewOf(svg);
  const shares = [x, y].map((shift, axis) => (shift + point[axis] * k) / sizeOf(svg)[axis]);
  return shares.every((share) => share > EDGE && share < 1 - EDGE);
}

export function resize(svg, width, height) {
  const [before, view] = [sizeOf(svg), viewOf(svg)];
  if (!width || !height) return;
  sizes.set(svg, [width, height]);
  if (before && view) {
    view.x += (width - before[0]) / 2;
    view.y += (height - before[1]) / 2;
  }
  follow(svg);
}

// A room that was tapped on the map is under the finger, and must stay there.
export function follow(svg, wasTapped) {
  if (!sizeOf(svg)) return;
  const { here, chosen } = marksOf(svg);
  if (!viewOf(svg)) views.set(svg.dataset.map, { ...opening(svg), here, chosen });
  const view = viewOf(svg);
  const hasChosen = chosen !== view.chosen && !wasTapped && !svg.dataset.point;
  const point = numbers((here !== view.here && here) || (hasChosen && chosen) || undefined);
  Object.assign(view, { here, chosen });
  look(svg, point && !isWellInView(svg, point) ? centredOn(svg, point, view.k) : view);
}
