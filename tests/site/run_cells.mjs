// node run_cells.mjs SITE [NOTEBOOK ...]: runs these and the site's notebooks in its own kernel, with no browser.
// Prints one line of JSON a notebook: its name, and the outputs of each cell of code.
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";

const at = (...parts) => join(process.argv[2], ...parts);
const json = (...parts) => JSON.parse(readFileSync(at(...parts)));

let failing = "kiwisolver";
// Node has none, and packages come through one at their first import.
globalThis.XMLHttpRequest = class {
  open(_, url) { this.url = url; }
  send() { [this.status, this.response] = [this.url.includes(failing) ? 0 : 200, new Uint8Array(readFileSync(at("pyodide", basename(this.url)))).buffer]; }
};

const [{ loadPyodideOptions }] = Object.values(json("lite/jupyter-lite.json")["jupyter-config-data"].litePluginSettings);
const { loadPyodide } = await import(pathToFileURL(at("pyodide/pyodide.mjs")));
loadPyodideOptions.env.TQDM_DISABLE = "1";
const python = await loadPyodide({ ...loadPyodideOptions, stdout: console.error });
const wheels = at("lite/extensions/@jupyterlite/pyodide-kernel-extension/static/pypi");
for (const name of readdirSync(wheels).filter((name) => /^(ipykernel|piplite|pyodide_kernel)-/.test(name))) {
  await python.loadPackage(join(wheels, name));
}

const { kernel_instance: kernel, stdout_stream, stderr_stream } = python.pyimport("pyodide_kernel");
const { interpreter } = kernel;
const plain = (value) => value.toJs({ dict_converter: Object.fromEntries });
let outputs;
stdout_stream.publish_stream_callback = stderr_stream.publish_stream_callback = (name, text) => outputs.push({ [name]: text });
interpreter.display_pub.display_data_callback = (data) => outputs.push(plain(data));
interpreter.displayhook.publish_execution_result = (_, data) => outputs.push(plain(data));
interpreter.send_comm = () => {};
kernel._parent_header = python.toPy({ header: {} }); // which Lite sets for each request

// A download that fails in the middle of an import must not spoil the charts that follow.
outputs = [];
if (!plain(await kernel.run("__import__('matplotlib.figure')")).traceback) throw new Error("The download did not fail.");
failing = "nothing";

// One Python for all, since importing matplotlib takes longer than most notebooks.
const own = readdirSync(at("lite/files")).filter((name) => name.endsWith(".ipynb"));
for (const file of [...own.map((name) => at("lite/files", name)), ...process.argv.slice(3)]) {
  const name = basename(file), cells = [];
  for (const { cell_type, source } of JSON.parse(readFileSync(file)).cells) {
    if (cell_type !== "code") continue;
    cells.push((outputs = []));
    const { traceback } = plain(await kernel.run([source].flat().join("")));
    if (traceback) outputs.push({ stderr: traceback.join("\n") });
  }
  await new Promise((done) => process.stdout.write(`${JSON.stringify([name, cells])}\n`, done));
  interpreter.reset();
}
process.exit(); // the boards' timers would keep node waiting
