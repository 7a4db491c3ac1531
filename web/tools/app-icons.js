// Draws icon.svg at the sizes that Home Screens want, into the folder named by the first argument.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

await initWasm(readFileSync("node_modules/@resvg/resvg-wasm/index_bg.wasm"));
for (const size of [180, 192, 512]) {
  const icon = new Resvg(readFileSync("icon.svg"), { fitTo: { mode: "width", value: size } });
  writeFileSync(join(process.argv[2], `icon-${size}.png`), icon.render().asPng());
}
