// Pyodide's two scripts as one.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

globalThis.startPyodide = (options) => loadPyodide({ createPyodideModule, ...options });
