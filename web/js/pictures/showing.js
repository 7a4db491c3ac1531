// Fills in each SVG <image data-picture="NAME">, and marks it data-missing if that cannot be done.
import { PICTURES } from "../shell/storage.js";
import { changes, readPicture } from "./store.js";

const images = document.getElementsByTagName("image"); // a live list
const addresses = new Map(); // by name: a promise of its blob: URL, or of undefined
const filled = new WeakMap(); // by element: the name that it shows, and a promise that it does
const lost = new Set();

// Call it whenever the page may have changed. Resolves once all are drawn, or marked.
export const showPictures = () => Promise.all([...images].map(fill));

export function listenForLostPictures() {
  const lookAgain = () => {
    for (const name of lost) addresses.delete(name);
    for (const image of images) if (lost.has(image.dataset.picture)) filled.delete(image);
    lost.clear();
    showPictures();
  };
  changes.addEventListener("change", lookAgain);
  addEventListener("storage", ({ key }) => key === PICTURES && lookAgain());
  document.addEventListener("visibilitychange", () => document.hidden || lookAgain());
}

function fill(image) {
  const name = image.dataset.picture;
  if (filled.get(image)?.name !== name) filled.set(image, { name, shown: show(image, name) });
  return filled.get(image)?.shown;
}

async function show(image, name) {
  image.removeAttribute("href"); // a patch may have given the element to another picture
  image.removeAttribute("data-missing");
  if (!addresses.has(name)) addresses.set(name, addressOf(name));
  const address = await addresses.get(name);
  if (image.dataset.picture !== name) return;
  const isDrawn = address && (await load(image, address));
  if (isDrawn || image.dataset.picture !== name) return;
  lost.add(name);
  image.removeAttribute("href");
  image.setAttribute("data-missing", "");
}

async function addressOf(name) {
  const picture = await readPicture(name);
  return picture && URL.createObjectURL(picture);
}

function load(image, address) {
  return new Promise((settled) => {
    for (const type of ["load", "error"]) {
      image.addEventListener(type, () => settled(type === "load"), { once: true });
    }
    image.setAttribute("href", address);
  });
}
