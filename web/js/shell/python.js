// Fetches Pyodide, the archives and PyScript side by side. PyScript then runs the page's script.
import { site } from "./site.js";
import { showFailure, showProgress } from "./start-up.js";

// For js/pyscript/interpreter.js.
export const python = { version: site.version, interpreter: undefined, failed: showFailure };

const absolute = (path) => new URL(path, location.href).href;

export function loadPython() {
  python.interpreter = loadInterpreter();
  Promise.all([python.interpreter, import(absolute(site.pyscript))]).catch(showFailure);
}

export const fetchExtras = () => Promise.all(site.extras.map((path) => get(path).then(unzip)));

async function loadInterpreter() {
  const counted = (path) => get(path).then((response) => countBytes(path, response));
  const code = Promise.all([
    import(absolute(site.glue)),
    import(absolute(site.loader)),
    get(site.stdlib).then(unzip),
  ]);
  const wasm = counted(site.wasm).then(WebAssembly.compileStreaming);
  const archives = Promise.all(site.archives.map((path) => counted(path).then(unzip)));
  const loaded = code.then(([glue, { loadPyodide }, stdlib]) =>
    loadPyodide({
      createPyodideModule: glue.default,
      indexURL: "data:,", // its own request for the wasm, whose answer is never read, goes nowhere
      stdLibURL: URL.createObjectURL(new Blob([stdlib])),
      lockFileContents: site.lock,
      stderr: console.error,
      async fsInit(files) {
        files.mkdir("/archives"); // for sitebuild/in_pyodide/importer.py
        const arrived = await new Promise((go) => archives.then(go, () => {})); // or go no further
        for (const [index, archive] of arrived.entries()) {
          files.writeFile(`/archives/${index}`, archive, { canOwn: true });
        }
      },
    }),
  );
  const [interpreter] = await Promise.all([loaded, lendCompiled(wasm), archives, wasm]);
  return interpreter;
}

// Pyodide has no option for a module that is already compiling, and if its own attempt fails it
// waits for ever. So answer its one call to instantiateStreaming, and reject if that goes wrong.
function lendCompiled(wasm) {
  const original = WebAssembly.instantiateStreaming;
  return new Promise((resolve) => {
    WebAssembly.instantiateStreaming = (_response, imports) => {
      WebAssembly.instantiateStreaming = original;
      const made = wasm.then(async (module) => ({
        module,
        instance: await WebAssembly.instantiate(module, imports),
      }));
      resolve(made);
      return made;
    };
  });
}

async function get(path) {
  const response = await fetch(path).catch(() => undefined);
  if (response?.ok) return response;
  const cause = response ? `the server answered ${response.status}` : "no connection";
  throw new Error(`Could not download ${path}: ${cause}.`);
}

async function unzip(response) {
  const stream = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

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
