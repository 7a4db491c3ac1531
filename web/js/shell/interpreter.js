// Starts Pyodide from the site's archives, in the page or in a worker.

const base = globalThis.document ? location.href : new URL("..", location.href); // from assets/

export const absolute = (path) => new URL(path, base).href;
export const fetchArchive = (path) => get(path).then(unzip);

// `watch` is shown each large download, and gives back the response. `arrived` is told when the
// network has done its part. Python, which holds the thread, waits for `mayBegin`.
export async function loadInterpreter(site, paths, { watch, arrived, mayBegin } = {}) {
  const counted = (path) => get(path).then((response) => watch?.(path, response) ?? response);
  const wasm = counted(site.wasm).then(WebAssembly.compileStreaming);
  const code = Promise.all([fetchArchive(site.stdlib), runScript(site.pyodide), mayBegin]);
  const archives = Promise.all(paths.map((path) => counted(path).then(unzip)));
  const loaded = code.then(([stdlib]) =>
    globalThis.startPyodide({
      indexURL: "data:,", // its own request for the wasm, whose answer is never read, goes nowhere
      stdLibURL: `data:;base64,${btoa(String.fromCharCode(...stdlib))}`, // a blob: would wait on the browser
      lockFileContents: site.lock,
      stderr: console.error,
      async fsInit(files) {
        files.mkdir("/archives"); // for sitebuild/in_pyodide/importer.py
        const fetched = await new Promise((go) => archives.then(go, () => {})); // or go no further
        for (const [index, archive] of fetched.entries()) {
          files.writeFile(`/archives/${index}`, archive, { canOwn: true });
        }
      },
    }),
  );
  const downloads = Promise.all([code, archives, wasm]).then(arrived);
  const [interpreter] = await Promise.all([loaded, lendCompiled(wasm), downloads]);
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
  const response = await fetch(absolute(path)).catch(() => undefined);
  if (response?.ok) return response;
  const why = response ? `The server answered ${response.status}.` : "There is no connection.";
  throw new Error(why, { cause: path });
}

function runScript(path) {
  if (!globalThis.document) return import(absolute(path));
  return new Promise((onload, failed) => {
    const onerror = () => failed(new Error("A script did not arrive.", { cause: path }));
    const script = document.createElement("script");
    document.head.append(Object.assign(script, { src: path, onload, onerror }));
  });
}

async function unzip(response) {
  const stream = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
