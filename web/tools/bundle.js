// Bundles the pages' scripts, the styles, Pyodide and PyScript. The first argument is the job, as
// JSON. Prints the scripts and styles, which are inlined, and the paths of those written.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { build } from "esbuild";

const { scripts, styles, out } = JSON.parse(process.argv[2]);
const web = process.cwd();
const common = {
  bundle: true,
  minify: true,
  write: false,
  outdir: out,
  target: ["safari16.4", "chrome112", "firefox121"],
  legalComments: "none", // the site's licences.txt has them
  logLevel: "warning",
  assetNames: "assets/[name]-[hash]",
};

// PyScript without what this page never uses. Its Python package is in the runtime's archive.
const trimPyScript = {
  name: "trim-pyscript",
  setup({ onLoad, onResolve }) {
    onResolve({ filter: /idb-map(\/sync)?$/ }, () => ({
      path: join(web, "js/runtime/no-indexeddb.js"),
    }));
    const unused = /[\\/](plugins|codemirror|stdlib[\\/]pyscript|pyodide_graph)\.js$/;
    onLoad({ filter: unused }, () => ({ contents: "export default {}" }));
    // It would search everything that a tap patches for py-click and the like.
    onLoad({ filter: /polyscript[\\/]esm[\\/]listeners\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replaceAll("if (!prefixes.length) return;", "return;"),
    }));
    onResolve({ filter: /(^|\/)(toml|zip)\.js$/ }, ({ path }) => ({ path, external: true }));
  },
};

function save({ path, contents }) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

// Chromium keeps the compiled code of a service worker's classic scripts, and not of its modules.
const AS_CLASSIC_SCRIPT = {
  format: "iife",
  banner: { js: '"use strict";' },
  define: { "import.meta.url": "location.href" },
  external: ["node:*", "ws"],
};

// Files of their own, by the name under which the page finds each one's path.
const APART = {
  gestures: ["js/map/gestures.js"],
  inviting: ["js/phones/inviting.js"],
  pdfWorker: ["js/pdf-worker.js"],
  pyodide: ["js/runtime/pyodide-glue.js", AS_CLASSIC_SCRIPT],
  pyscript: ["js/runtime/pyscript.js", { plugins: [trimPyScript] }],
};
const buildApart = ([path, options]) =>
  build({
    ...common,
    entryPoints: [path],
    entryNames: "assets/[name]-[hash]",
    format: "esm",
    ...options,
  });

const [pages, css, ...apart] = await Promise.all([
  build({ ...common, entryPoints: scripts, format: "iife" }),
  build({
    ...common,
    stdin: {
      contents: styles.map((path) => `@import ${JSON.stringify(path)};`).join(""),
      loader: "css",
      resolveDir: web,
    },
    loader: { ".woff2": "file", ".svg": "dataurl" },
  }),
  ...Object.values(APART).map(buildApart),
]).catch(() => process.exit(1)); // esbuild has said why

const isCss = ({ path }) => path.endsWith(".css");
for (const file of [css, ...apart].flatMap((each) => each.outputFiles))
  if (!isCss(file)) save(file);
const pathOf = ({ outputFiles }) => `assets/${basename(outputFiles[0].path)}`;
console.log(
  JSON.stringify({
    scripts: Object.fromEntries(pages.outputFiles.map((js) => [basename(js.path, ".js"), js.text])),
    css: css.outputFiles.find(isCss).text,
    paths: Object.fromEntries(Object.keys(APART).map((name, at) => [name, pathOf(apart[at])])),
  }),
);
