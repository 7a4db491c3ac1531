// Runs a Python script in Pyodide, and then one call. The job is JSON, in the first argument.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const { script, call, mounts, stdlib } = JSON.parse(process.argv[2]);
const lock = new URL("../node_modules/pyodide/pyodide-lock.json", import.meta.url);
const pyodide = await loadPyodide({
  stdLibURL: stdlib ?? undefined,
  lockFileContents: { ...JSON.parse(readFileSync(lock, "utf8")), packages: {} }, // none from a CDN
  env: { PYTHONHASHSEED: "0" }, // the same bytecode from every build
});
for (const [path, root] of Object.entries(mounts)) pyodide.mountNodeFS(path, root);
try {
  pyodide.runPython("import sys; loaded = list(sys.modules)");
  pyodide.runPython(readFileSync(script, "utf8"));
  await pyodide.runPythonAsync(call);
} catch (error) {
  console.error(error.message); // Node would print all of Pyodide's one line of source first
  process.exitCode = 1;
}
