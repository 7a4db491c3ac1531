// Pan and zoom by touch, mouse and wheel. It is bundled apart, so the camera is handed in.
import { select } from "d3-selection";
import { ZoomTransform, zoom } from "d3-zoom";

const TAP_SLOP = 6; // pixels that a tap may wander
const KEPT_IN_VIEW = 80; // pixels of the map
const moving = new WeakSet();

export function panAndZoom(svg, camera) {
  if (moving.has(svg)) return;
  moving.add(svg);
  const behaviour = zoom()
    .clickDistance(TAP_SLOP)
    .touchable(true)
    .filter((event) => mayStart(svg, event) && catchUp())
    .extent(() => [[0, 0], camera.sizeOf(svg)])
    .constrain((view) => keptInView(view, camera.sizeOf(svg), camera.extentOf(svg)))
    .on("zoom", ({ transform }) => svg.dataset.map && camera.look(svg, transform));

  // The camera also moves by itself, and the map grows.
  function catchUp() {
    const { x, y, k } = camera.viewOf(svg);
    svg.__zoom = new ZoomTransform(k, x, y);
    return behaviour.scaleExtent([Math.min(camera.fittingZoom(svg), k), camera.CLOSEST]);
  }
  select(svg).call(behaviour).on("dblclick.zoom", null);
}

function mayStart(svg, { type, button, target }) {
  const dragsRoom = type === "mousedown" && svg.dataset.drag && target.closest(".map-room");
  return svg.dataset.map && !button && !dragsRoom;
}

function keptInView({ x, y, k }, size, extent) {
  const kept = [x, y].map((shift, axis) => {
    const [start, end] = [extent[axis] * k, (extent[axis] + extent[axis + 2]) * k];
    const margin = Math.min(KEPT_IN_VIEW * (1 + k), size[axis] / 2);
    return Math.max(margin - end, Math.min(size[axis] - margin - start, shift));
  });
  return new ZoomTransform(k, ...kept);
}
