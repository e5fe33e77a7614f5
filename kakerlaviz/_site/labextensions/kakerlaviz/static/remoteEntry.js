// Our JupyterLab extension. It needs no build: Jupyter asks only for `init` and `get`.
(() => {
  const here = document.currentScript.src;
  let shared;
  const borrow = async (name) => (await Object.values(shared[name])[0].get())();

  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const STYLE = `
    .kv-run, .kv-afresh { height: 24px; border: 0; border-radius: 4px; cursor: pointer; white-space: nowrap; }
    .kv-run {
      width: 13em; margin: 2px 4px; background: #1565c0; color: white;
      font: bold var(--jp-ui-font-size1) var(--jp-ui-font-family);
    }
    .kv-run[aria-disabled="true"] { background: #616161; cursor: progress; }
    .kv-afresh {
      margin-right: 4px; background: none; color: var(--jp-ui-font-color1); text-decoration: underline;
      font: var(--jp-ui-font-size1) var(--jp-ui-font-family);
    }`;

  // What a reader has done is kept in each cell's metadata. docs/files.md describes the format, and
  // cell_memory.py reads it. What a later release has written is left as it is.
  const KEY = "kakerlaviz", VERSION = 1;
  const stored = (cell) => cell.model.getMetadata(KEY) ?? {};
  function store(cell, news) {
    const all = { version: VERSION, ...stored(cell), ...news };
    if (all.version === VERSION) cell.model.setMetadata(KEY, all);
  }

  function keepProgress(notebook) {
    notebook.node.addEventListener("kv-keep", ({ detail: { cell: id, key, text } }) => {
      const cell = notebook.widgets.find(({ model }) => model.id === id);
      // nbgrader would release a teacher's trial answers to the students.
      const isAssignment = notebook.widgets.some(({ model }) => model.getMetadata("nbgrader"));
      if (cell && !isAssignment) store(cell, { screens: { ...stored(cell).screens, [key]: text } });
    });
    notebook.node.addEventListener("kv-skip", ({ target }) => {
      store(notebook.widgets.find(({ node }) => node === target), { skipped: true });
    });
  }

  // A saved widget whose kernel is gone would say "model not found". So each shows its picture, and
  // comes back only once the kernel says that it still has it.
  async function showPictures({ content, sessionContext }, cells) {
    const { model } = content;
    const replace = (outputs, index, output) => {
      const { dirty } = model;
      outputs.set(index, output);
      model.dirty = dirty;
    };
    const waiting = cells.flatMap(({ model: { outputs } }) => (outputs?.toJSON() ?? []).flatMap((saved, index) => {
      const { [WIDGET]: view, ...data } = saved.data ?? {};
      if (!view) return [];
      replace(outputs, index, { ...saved, data });
      return [{ outputs, index, saved, id: view.model_id, picture: outputs.get(index) }];
    }));
    if (!waiting.length) return;
    await sessionContext.ready;
    const reply = await sessionContext.session?.kernel?.requestCommInfo({ target_name: "jupyter.widget" }).catch(() => {});
    for (const { outputs, index, saved, id, picture } of waiting) {
      if (reply?.content.comms?.[id] && !picture.isDisposed && !outputs.isDisposed) replace(outputs, index, saved);
    }
  }

  // A saved notebook holds every answer, so its open bets must hide them before anything has run.
  function holdOpenBets(notebook, cells, { hold }) {
    for (const cell of cells) {
      const { screens, skipped, edited } = stored(cell);
      const isBet = cell.model.type === "code" && /^kv\.exercise\("bet-[\w-]+"\)$/.test(cell.model.sharedModel.source.trim());
      const failed = cell.model.outputs?.toJSON().some((output) => output.output_type === "error");
      cell.node.toggleAttribute("data-kv-released", Boolean(skipped));
      if (edited || failed) cell.node.dataset.kvInSight = "";
      if (isBet && !screens) hold(cell.node, notebook.node);
    }
  }

  function keepWorkInSight(notebook, { isHeld, skip }) {
    const openBetAbove = (index) => notebook.widgets.slice(0, Math.max(0, index)).find(({ node }) => isHeld(node));
    // Keys must never act on a cell that is out of sight.
    notebook.activeCellChanged.connect(() => queueMicrotask(() => {
      const bet = openBetAbove(notebook.activeCellIndex);
      if (!bet || "kvInSight" in notebook.activeCell.node.dataset) return;
      Object.assign(notebook, { activeCellIndex: notebook.widgets.indexOf(bet), mode: "command" }).deselectAll();
      bet.node.focus();
    }));
    const watchEdits = (cell) => cell.model.sharedModel.changed.connect((_, { sourceChange }) => {
      if (!sourceChange || cell.model.type !== "code" || !openBetAbove(notebook.widgets.indexOf(cell))) return;
      cell.node.dataset.kvInSight = "";
      queueMicrotask(() => store(cell, { edited: true }));
    });
    notebook.widgets.forEach(watchEdits);
    notebook.model.cells.changed.connect((_, { type, newIndex, newValues }) => {
      if (type !== "add") return;
      notebook.widgets.slice(newIndex, newIndex + newValues.length).forEach(watchEdits);
      if (newValues.length > 1) return; // Whoever adds one cell under a bet wants to see it.
      const above = notebook.widgets[newIndex - 1]?.node;
      if (above && isHeld(above)) queueMicrotask(() => skip(above));
      else if (openBetAbove(newIndex)) notebook.widgets[newIndex].node.dataset.kvInSight = "";
    });
  }

  async function plugin() {
    const { NotebookActions } = await borrow("@jupyterlab/notebook");
    const { Dialog, Notification, showDialog } = await borrow("@jupyterlab/apputils");
    const { Widget } = await borrow("@lumino/widgets");
    const bets = await import(new URL("bets.js", here));

    // Run All scrolls away from the top. Nothing runs until this is pressed.
    function addButtons({ content, context, sessionContext, toolbar }) {
      const item = new Widget();
      const add = (className, textContent) =>
        item.node.appendChild(Object.assign(document.createElement("button"), { className, textContent }));
      const runButton = add("kv-run"), afreshButton = add("kv-afresh", "Start afresh");
      const show = (textContent, busy) => {
        Object.assign(runButton, { textContent, ariaDisabled: busy });
        afreshButton.disabled = busy;
      };
      const rest = () => show("▶ Run this notebook", false);
      let complaint;

      async function run(prepare = () => {}) {
        show("Starting Python…", true);
        if (complaint) Notification.dismiss(complaint);
        await context.ready;
        const cells = content.widgets.filter(({ model }) => model.type === "code");
        let done = 0, failure;
        const count = (_, { notebook, cell, error }) => {
          if (notebook !== content) return;
          if (error?.errorName) failure ??= { cell, error };
          show(`Running: ${++done} of ${cells.length} done`, true);
        };
        NotebookActions.executed.connect(count);
        try {
          await sessionContext.ready;
          await sessionContext.session?.kernel?.info; // the pictures stay until then
          prepare();
          await NotebookActions.runCells(content, cells, sessionContext);
        } finally {
          NotebookActions.executed.disconnect(count);
          rest();
        }
        if (!failure) return;
        const reveal = () => content.scrollToCell(failure.cell, "center");
        const words = `The notebook stopped at an error (${failure.error.errorName}). Mend that cell, and run the notebook again.`;
        complaint = Notification.error(words, { autoClose: false, actions: [{ label: "Show the cell", callback: reveal }] });
      }

      function forget() {
        content.widgets.forEach(({ model }) => model.deleteMetadata(KEY));
        content.widgets.forEach(({ node }) => delete node.dataset.kvInSight);
        delete content.node.dataset.kvReleased;
        holdOpenBets(content, content.widgets, bets);
      }

      runButton.onclick = () => afreshButton.disabled || run();
      afreshButton.onclick = async () => {
        const { button } = await showDialog({
          title: "Start this notebook afresh?",
          body: "Its bets, answers, lessons and games go back to their start. Code that you have written stays.",
          buttons: [Dialog.cancelButton(), Dialog.warnButton({ label: "Start afresh" })],
          defaultButton: 0,
        });
        if (button.accept) await run(forget);
      };
      rest();
      toolbar.insertItem(0, "kakerlaviz-run", item);
      return item;
    }

    function createNew(panel, context) {
      context.ready.then(() => {
        if (panel.isDisposed) return;
        const notebook = panel.content;
        const welcome = (cells) => {
          showPictures(panel, cells);
          holdOpenBets(notebook, cells, bets);
        };
        welcome(notebook.widgets);
        // Cells also arrive by a paste, a move, or Reload Notebook from Disk.
        notebook.model.cells.changed.connect((_, { type, newValues }) => {
          if (type === "add") queueMicrotask(() => welcome(notebook.widgets.filter(({ model }) => newValues.includes(model))));
        });
        keepProgress(notebook);
        keepWorkInSight(notebook, bets);
      });
      return addButtons(panel);
    }

    function activate({ docRegistry }) {
      document.head.appendChild(document.createElement("style")).textContent = STYLE;
      docRegistry.addWidgetExtension("Notebook", { createNew });
      NotebookActions.executed.connect((_, { cell, error }) => {
        if (error?.errorName) cell.node.dataset.kvInSight = "";
      });
    }
    return { id: "kakerlaviz:notebooks", autoStart: true, activate };
  }

  (window._JUPYTERLAB ??= {}).kakerlaviz = {
    init: (scope) => void (shared = scope),
    async get() {
      const plugins = [await plugin()];
      if (document.querySelector("[data-jupyter-lite-root]")) {
        plugins.push(await (await import(new URL("lite.js", here))).plugin(borrow));
      }
      return () => ({ __esModule: true, default: plugins });
    },
  };
})();
