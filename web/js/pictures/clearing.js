// Clears away the pictures that no dungeon names.
import { revision } from "../shell/storage.js";
import { isOnlyTab } from "../shell/write-lock.js";
import { erasePictures, knownNames } from "./store.js";

const arriving = new Set();

// For a picture that Python has yet to hear of, until the returned function is called.
export function spare(name) {
  arriving.add(name);
  return () => arriving.delete(name);
}

export const isAnyArriving = () => arriving.size > 0;

// Another tab's Undo may name a picture, and any later save may too. Those wait for the next time.
export async function clearPictures({ named }) {
  const wanted = new Set([...named.split(" "), ...arriving]);
  const unwanted = knownNames().filter((name) => !wanted.has(name));
  const asOf = revision();
  if (unwanted.length && (await isOnlyTab()) && revision() === asOf) await erasePictures(unwanted);
}
