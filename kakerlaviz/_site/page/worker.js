// Runs the app's Python, and keeps its folder in step with the page's storage.

const FOLDER = "/home/pyodide/.kakerlaviz/app";
const root = new URL("..", location.href);
const fail = (key) => (error) => postMessage({ type: "failed", key, error: String(error) });

// Starts all downloads at once, counts their bytes, and hands each to whoever fetches it later.
function download(sizes, build) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size), fromHost = fetch, started = {};
  let arrived = 0, told = 0;
  const count = async (body, size) => {
    for (let reader = body.getReader(), chunk; (chunk = (await reader.read()).value); size -= chunk.length) {
      arrived += chunk.length;
      if (arrived === total || arrived - told > total / 200) postMessage({ type: "progress", share: (told = arrived) / total });
    }
    if (size) throw new Error("A file is not of this build.");
  };
  const whole = Object.entries(sizes).map(async ([file, size]) => {
    const copies = fromHost(`${root}${file}?${build}`).then((response) => response.body.tee());
    started[root + file] = copies.then(([body]) => file.endsWith(".pack")
      ? new Response(body.pipeThrough(new DecompressionStream("gzip")))
      : new Response(body, { headers: { "content-type": "application/wasm" } })); // which a host may not know
    await count((await copies)[1], size);
  });
  self.fetch = (url, options) => started[url] ?? fromHost(url, options);
  return Promise.all(whole);
}

function mirror(FS, files) {
  const seen = new Map(); // by name: how each file looked when the page last had it
  const look = (name) => {
    const { ino, size, mtime } = FS.stat(`${FOLDER}/${name}`);
    return `${ino} ${size} ${+mtime}`;
  };
  const take = (name, { text, time }) => {
    FS.writeFile(`${FOLDER}/${name}`, text);
    FS.utime(`${FOLDER}/${name}`, time, time);
    seen.set(name, look(name));
  };
  const send = () => {
    const names = FS.readdir(FOLDER).filter((name) => !name.startsWith("."));
    for (const name of names.filter((name) => seen.get(name) !== look(name))) {
      seen.set(name, look(name));
      const file = { text: FS.readFile(`${FOLDER}/${name}`, { encoding: "utf8" }), time: Date.now() };
      postMessage({ type: "file", name, file });
    }
    for (const name of seen.keys()) {
      if (!names.includes(name) && seen.delete(name)) postMessage({ type: "file", name });
    }
  };
  FS.mkdirTree(FOLDER);
  Object.entries(files).forEach(([name, file]) => take(name, file));
  return { take, send };
}

async function start({ site, files, place, languages }) {
  const modules = Promise.all([import("pyodide"), import("pyodide/pyodide.asm.mjs")]);
  const arrived = Promise.all([download(site.sizes, site.build), modules]);
  arrived.catch(fail("failed"));
  const [{ loadPyodide }, { default: createPyodideModule }] = await modules;
  // Pyodide only logs this failure, and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...all) => instantiate(...all).catch((error) => arrived.then(() => fail("cannot_run")(error)));
  const python = await loadPyodide({
    createPyodideModule,
    indexURL: `${root}pyodide/`,
    stdLibURL: `${root}app/stdlib.pack`,
    lockFileContents: { info: site.runtime, packages: {} },
    packageBaseUrl: `${root}pyodide/`,
    env: { JUPYTER_WIDGETS_ECHO: "0" },
  }).finally(() => arrived);
  postMessage({ type: "running" });
  const extractDir = python.runPython("import gc, site; gc.disable(); site.getsitepackages()[0]");
  for (const name of ["first", "kakerlaviz"]) {
    python.unpackArchive(await (await fetch(`${root}app/${name}.pack`)).arrayBuffer(), "zip", { extractDir });
  }

  const folder = mirror(python.FS, files);
  const post = (type, comm, json, buffers) => postMessage({ type, comm, json, buffers: buffers?.toJs() });
  const report = (_name, share) => {
    postMessage({ type: "package", share });
    setTimeout(() => postMessage({ type: "package_ready" })); // once Python is free
  };
  const page = python.pyimport("kakerlaviz._site.bridge").Page(post, report, `${root}`, JSON.stringify(site.archives));
  page.open(place, languages);
  python.runPython("gc.enable()"); // a start makes little garbage, and looking for it takes time
  setInterval(folder.send, 250);
  let saving = 0;
  return ({ type, name, file, comm, id, json, buffers }) => {
    if (type === "file") return folder.take(name, file);
    try {
      page.hear(comm, json, buffers);
    } finally {
      postMessage({ type: "answered", comm, id });
    }
    saving ||= setTimeout(() => ((saving = 0), page.save(), folder.send()));
  };
}

onmessage = ({ data }) => {
  self.onunhandledrejection = (event) => event.preventDefault(); // a failed download is told once
  const ready = start(data), crashed = (error) => postMessage({ type: "crashed", error: String(error) });
  ready.then(() => (self.onunhandledrejection = null), crashed);
  onmessage = ({ data }) => ready.then((hear) => hear(data)).catch(crashed);
};
