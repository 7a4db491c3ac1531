// Makes a picture small enough to keep, with the browser's own decoder and canvas.
import { imageOf } from "./raster.js";

const LONGEST_SIDE = 4096;
const MOST_PIXELS = 12_000_000; // Safari's canvas holds 16.7 million
const MOST_BYTES = 3_000_000;
const SAMPLE = 256;
// Safari writes no other kinds. PNG keeps line art crisp, and is too large for all else.
const ENCODINGS = [["image/png"], ...[0.85, 0.65, 0.4].map((quality) => ["image/jpeg", quality])];

// { picture, width, height }. Throws "undecodable", "vast" or "blank".
export async function scaledDown(file) {
  const image = await imageOf(file);
  await image.decode().catch(() => {}); // off the main thread, where the browser is willing
  const [width, height] = fitted(image, file.type === "image/svg+xml");
  const paper = paperFor(image);
  const pen = draw(image, width, height);
  pen.globalCompositeOperation = "destination-over";
  pen.fillStyle = paper;
  pen.fillRect(0, 0, width, height);
  let picture;
  for (const encoding of ENCODINGS.slice(file.type === "image/jpeg" ? 1 : 0)) {
    picture = await new Promise((encoded) => pen.canvas.toBlob(encoded, ...encoding));
    if (picture?.size <= MOST_BYTES) break;
  }
  pen.canvas.width = pen.canvas.height = 0; // or Safari keeps its memory
  if (!picture) throw new Error("vast");
  return { picture, width, height };
}

// A drawing may have no size of its own, and is sharp at any.
function fitted({ naturalWidth, naturalHeight }, isDrawing) {
  const sides = [naturalWidth || LONGEST_SIDE, naturalHeight || LONGEST_SIDE];
  const scale = Math.min(
    LONGEST_SIDE / Math.max(...sides),
    Math.sqrt(MOST_PIXELS / (sides[0] * sides[1])),
    isDrawing ? Number.POSITIVE_INFINITY : 1,
  );
  return sides.map((side) => Math.max(Math.round(side * scale), 1));
}

// What shows through where it is transparent: white, unless all of its ink is pale.
function paperFor(image) {
  const { data } = draw(image, SAMPLE, SAMPLE).getImageData(0, 0, SAMPLE, SAMPLE);
  let [ink, dark] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    ink += data[at + 3];
    if (data[at] + data[at + 1] + data[at + 2] < 3 * 170) dark += data[at + 3];
  }
  if (!ink) throw new Error("blank");
  return dark < ink / 100 ? "#222" : "#fff";
}

function draw(image, width, height) {
  const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, width, height);
  return pen;
}
