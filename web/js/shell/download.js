// Gets a file out of the app, and says what came of it.
import { isHomeScreenApp } from "./platform.js";

const GRACE_MS = 60_000; // Safari asks the user before it reads the file

// "downloaded" or "shared"; "cancelled" by the user; "refused", as outside a tap; or "impossible".
export async function download({ name, type, text }) {
  if (isHomeScreenApp) return share(name, type, text); // where a download may save nothing
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), GRACE_MS);
  return "downloaded";
}

// Nothing may be awaited before navigator.share, which works only inside the tap.
async function share(name, type, text) {
  const offers = [type, "text/plain"].map((type) => ({
    files: [new File([text], name, { type })],
  }));
  const offer = navigator.share && offers.find((each) => navigator.canShare?.(each) ?? true);
  if (!offer) return "impossible";
  try {
    await navigator.share(offer);
    return "shared";
  } catch (error) {
    return error.name === "AbortError" ? "cancelled" : "refused";
  }
}
