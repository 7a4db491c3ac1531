// Prints PyScript's own Python package as JSON, {path: source}, for the build to precompile.
import sources from "../node_modules/@pyscript/core/src/stdlib/pyscript.js";

const files = Object.entries(sources.pyscript).map(([name, text]) => [`pyscript/${name}`, text]);
console.log(JSON.stringify(Object.fromEntries(files)));
