// PyScript, bundled from its source. This module is also what its `interpreter` setting names:
// the shell began loading Pyodide long before PyScript could ask, and hands that one over.
import { hooks } from "@pyscript/core";

const { python } = globalThis.delveclock;

export const { version } = python;
export const loadPyodide = () => python.interpreter;

hooks.main.onReady.add(({ io }) => {
  io.stderr = python.failed; // where PyScript reports an exception in the page's script
});
