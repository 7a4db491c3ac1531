// Fetches Pyodide, the archives and PyScript side by side. PyScript then runs the page's script.
import { absolute, fetchArchive, loadInterpreter } from "./interpreter.js";
import { site } from "./site.js";
import { expectStart, showFailure, showProgress } from "./start-up.js";

// For js/runtime/pyscript.js.
export const python = { version: site.version, interpreter: undefined, failed: showFailure };

export function loadPython(mayBegin) {
  const pyscript = import(absolute(site.pyscript));
  const arrived = () => pyscript.then(expectStart);
  const loaded = loadInterpreter(site, site.archives, { watch: countBytes, arrived, mayBegin });
  Promise.all([loaded, pyscript]).catch(showFailure);
  python.interpreter = new Promise((go) => loaded.then(go, () => {})); // or PyScript fails again
}

export const fetchLater = (part) => Promise.all(site.later[part].map(fetchArchive));

const shares = {};

// Content-Length is the compressed size, so the build supplies each file's real size, and its
// share of the download.
function countBytes(path, response) {
  if (navigator.serviceWorker?.controller) return response; // it comes from the cache
  const reader = response.clone().body.getReader();
  const { size, share } = site.downloads[path];
  shares[path] = 0;
  (async () => {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      shares[path] += (share * part.value.length) / size;
      showProgress(Object.values(shares).reduce((sum, each) => sum + each, 1e-9));
    }
  })().catch(() => {}); // whoever reads the response itself reports a broken download
  return response;
}
