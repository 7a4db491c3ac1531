// Brings the page's maps to life. The library that follows a finger is fetched once Python is up.
import { delegate } from "../shell/controls.js";
import { root, site } from "../shell/site.js";
import { send } from "../shell/tap-queue.js";
import * as camera from "./camera.js";
import { dragRooms } from "./dragging.js";

const STEP = 1.5;
const maps = document.getElementsByClassName("map-view");
const watched = new Set();
const resizing = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (target.isConnected) camera.resize(target.firstChild, contentRect.width, contentRect.height);
  }
});
let library;

// Call it after each patch, with the control that was tapped.
export function showMaps(control) {
  for (const frame of watched) {
    if (frame.isConnected && frame.firstChild?.dataset?.map) continue;
    watched.delete(frame);
    resizing.unobserve(frame);
  }
  for (const { parentNode: svg } of maps) {
    if (!watched.has(svg.parentNode) || !camera.sizeOf(svg)) {
      watched.add(svg.parentNode);
      resizing.unobserve(svg.parentNode);
      resizing.observe(svg.parentNode);
    }
    camera.follow(svg, svg.contains(control ?? null));
    if (root.hasAttribute("data-ready")) allowGestures(svg);
  }
}

async function allowGestures(svg) {
  library ??= import(new URL(site.gestures, location.href));
  try {
    (await library).panAndZoom(svg, camera);
  } catch {
    library = undefined; // the buttons still work, and the next tap tries again
  }
}

export function listenToMaps() {
  delegate("click", "[data-zoom]", (button) => zoom(button.closest(".map").firstChild, button));
  delegate("click", "[data-point]", tapPoint);
  dragRooms();
  showMaps();
}

function zoom(svg, { dataset: { zoom: to } }) {
  const [{ x, y, k }, whole] = [camera.viewOf(svg), camera.fittingZoom(svg)];
  if (to === "whole") {
    const all = camera.wholeOf(svg);
    const isWhole = all.k === k && all.x === x && all.y === y;
    return camera.look(svg, isWhole ? camera.opening(svg) : all);
  }
  const wanted = to === "in" ? k * STEP : k / STEP;
  const next = Math.min(Math.max(wanted, Math.min(whole, k)), camera.CLOSEST);
  const [across, down] = camera.middleOf(svg);
  const middle = [(across - x) / k, (down - y) / k];
  camera.look(svg, camera.centredOn(svg, middle, next));
}

function tapPoint(svg, event) {
  if (event.target.closest("[data-tap]")) return;
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    svg.firstChild.getScreenCTM().inverse(),
  );
  const { width, height } = svg.querySelector(".map-mount").getBBox();
  if (x < 0 || y < 0 || x > width || y > height) return;
  const value = [x, y].map((n) => Math.floor(n / svg.dataset.scale)).join(" ");
  send({ name: svg.dataset.point, value }, svg);
}
