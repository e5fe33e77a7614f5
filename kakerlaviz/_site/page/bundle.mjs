// node bundle.mjs NODE_MODULES OUT: bundles the scripts in the working folder, and prints what went in.

import { createRequire } from "node:module";
import { join } from "node:path";

const [modules, outdir] = process.argv.slice(2);
const { build } = createRequire(import.meta.url)(join(modules, "esbuild"));
const common = { outdir, nodePaths: [modules], bundle: true, minify: true, format: "esm", logLevel: "error" };
await build({ ...common, entryPoints: ["loader.js"] });
const { metafile } = await build({
  ...common,
  entryPoints: ["widgets.js", "worker.js"],
  external: ["node:*", "ws"], // which Pyodide needs only under Node
  splitting: true, // so that the worker starts its downloads before Pyodide's script has come
  metafile: true,
});
console.log(JSON.stringify(Object.keys(metafile.inputs).filter((path) => !path.startsWith("(disabled)"))));
