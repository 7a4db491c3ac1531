// The referee's pictures, by name, in IndexedDB. What a name stands for never changes.
import { openDatabase } from "../shell/database.js";
import { attempt, PICTURES, read, remove, write } from "../shell/storage.js";
import { rasterOf } from "./raster.js";

const DATABASE = "delveclock:pictures";
const STORE = "pictures";

const unkept = new Map(); // what IndexedDB would not take, until this tab closes

export const changes = new EventTarget(); // "change", when this tab has kept a picture
export const holdsUnkept = () => unkept.size > 0;

// From a copy of the names in localStorage, so that nobody opens IndexedDB only to find it empty.
export const knownNames = () => [...listed(), ...unkept.keys()];
const listed = () => attempt(() => read(PICTURES))?.split(" ") ?? [];

export const everyName = async () => [
  ...(await transact("readonly").catch(listed)),
  ...unkept.keys(),
];

// A Blob, or undefined if it is lost or is no picture.
export async function readPicture(name) {
  if (unkept.has(name)) return unkept.get(name);
  let request;
  const get = (store) => {
    request = store.get(name);
  };
  return transact("readonly", get)
    .then(() => rasterOf(request.result))
    .catch(() => undefined);
}

// Returns whether it will outlast this tab.
export async function keepPicture(name, picture) {
  const bytes = await picture.arrayBuffer(); // Safari's private tabs cannot store a Blob
  try {
    await transact("readwrite", (store) => store.put(bytes, name));
    unkept.delete(name);
  } catch {
    unkept.set(name, picture);
  }
  changes.dispatchEvent(new Event("change"));
  return !unkept.has(name);
}

export async function erasePictures(names) {
  for (const name of names) unkept.delete(name);
  const erase = (store) => names.map((name) => store.delete(name));
  await transact("readwrite", erase).catch(() => {}); // the next clearing tries again
}

// Resolves, once `act` is committed, with the names that are stored.
async function transact(mode, act) {
  const database = await openDatabase(DATABASE, STORE);
  try {
    const transaction = database.transaction(STORE, mode);
    const store = transaction.objectStore(STORE);
    act?.(store);
    const request = store.getAllKeys();
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    const names = request.result;
    attempt(() => (names.length ? write(PICTURES, names.join(" ")) : remove(PICTURES)));
    return names;
  } finally {
    database.close();
  }
}
