// The strip that shows the download, and the panel that a failed start leaves.
import { EVERY_PICTURE, pack, withPictures } from "../pictures/packing.js";
import { download } from "./download.js";
import { isHomeScreenApp } from "./platform.js";
import { root, site } from "./site.js";
import { attempt, keys, read } from "./storage.js";

const PATIENCE_MS = 1500; // a start from the cache is over before the strip would appear
const LONGEST_START_S = 45; // once all is downloaded
const LONGEST_TEXT = 10_000_000; // more would freeze a text area

const strip = document.getElementById("start-up");
const panel = document.getElementById("start-failed");
const delay = setTimeout(() => {
  strip.hidden = false;
}, PATIENCE_MS);

export function showProgress(fraction) {
  strip.hidden = false;
  strip.querySelector("progress").value = fraction;
  const percent = Math.floor(fraction * 100);
  strip.querySelector("span").textContent = percent < 100 ? `Downloading ${percent}%` : "Starting";
}

// The start leans on hooks in Pyodide and PyScript, and one that is never called raises no error.
// Seconds are counted as they pass, so a tab that was put to sleep loses none.
export function expectStart() {
  let seconds = 0;
  const timer = setInterval(() => {
    if (!strip.isConnected) clearInterval(timer);
    else if (++seconds > LONGEST_START_S) showFailure("Python was downloaded, but never started.");
  }, 1000);
}

export function hideProgress() {
  clearTimeout(delay);
  strip.remove();
}

export function showFailure(error) {
  const file = error?.cause ?? ""; // that could not be downloaded
  console.error(error, file);
  if (!panel.hidden) return; // the first cause is the real one
  hideProgress();
  document.getElementById("app").inert = true;
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove(); // it would cover this
  panel.hidden = false;
  if (root.hasAttribute("data-ready")) panel.querySelector("h2").textContent = "Delveclock stopped";
  panel.querySelector("samp").textContent = `${reason(error)} ${file}`;
  panel.querySelector("#start-again").addEventListener("click", () => location.reload());
  const rescue = panel.querySelector("#start-rescue");
  rescue.hidden = !attempt(keys)?.length;
  rescue.addEventListener("click", downloadSaves);
  if (isHomeScreenApp) pack(EVERY_PICTURE); // its share sheet will not wait for them
}

// A Python traceback ends with its cause.
export const reason = (error) => `${error?.message || error}`.trim().split("\n").at(-1);

async function downloadSaves({ target }) {
  const documents = Object.fromEntries(keys().map((key) => [key, read(key)]));
  const { name, type, before, after } = site.backup;
  const backup = { text: before + JSON.stringify(documents) + after, pictures: EVERY_PICTURE };
  const { outcome } = await download({ name, type, ...backup });
  if (outcome !== "refused" && outcome !== "impossible") return;
  // No file can leave, but text can be copied.
  const whole = new Blob(withPictures(backup).parts);
  const text = whole.size > LONGEST_TEXT ? backup.text : await whole.text();
  if (whole.size > LONGEST_TEXT)
    target.textContent = "Download my data (this text has no pictures)";
  const ariaLabel = "Your data, to copy";
  const box = panel.querySelector("textarea") ?? document.createElement("textarea");
  target.after(Object.assign(box, { value: text, ariaLabel }));
  box.select();
}
