// node compile.mjs NODE_MODULES FOLDER: turns the .py files of each zip file there into bytecode,
// with the very Python that will run them. Compiling in the browser would treble the wait.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [modules, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(modules, "pyodide/pyodide.mjs")));
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // lines without columns, which is a sixth smaller
python.mountNodeFS("/work", folder);
python.runPython(`
import marshal, warnings, zipfile
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path

warnings.simplefilter("ignore")
for file in Path("/work").glob("*.zip"):
    source, result = zipfile.ZipFile(BytesIO(file.read_bytes())), BytesIO()
    without_docstrings = 2 if file.stem in ("stdlib", "rare", "kakerlaviz") else 0  # other packages compute with theirs
    with zipfile.ZipFile(result, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True, optimize=without_docstrings)
                name, content = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            target.writestr(zipfile.ZipInfo(name), content)  # undated, so that visitors keep their copy
    file.write_bytes(result.getvalue())
`);
