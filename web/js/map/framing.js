// Shows the whole of the map in an element. One that is new opens as any other does.
import { centredOn, fittingZoom, look, sizeOf } from "./camera.js";

export function showWholeMap({ id }) {
  const svg = document.getElementById(id)?.querySelector("[data-map]");
  if (svg && sizeOf(svg)) look(svg, centredOn(svg, undefined, fittingZoom(svg)));
}
