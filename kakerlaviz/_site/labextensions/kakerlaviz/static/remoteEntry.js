// Our JupyterLab extension. It needs no build: Jupyter asks only for `init` and `get`.
(() => {
  const here = document.currentScript.src;
  let shared;
  const borrow = async (name) => (await Object.values(shared[name])[0].get())();

  // Run All scrolls away from the top. Nothing runs until this is pressed.
  async function runButton() {
    const { NotebookActions } = await borrow("@jupyterlab/notebook");
    const { Widget } = await borrow("@lumino/widgets");
    const createNew = ({ content, context, sessionContext, toolbar }) => {
      const button = Object.assign(document.createElement("button"), { className: "kv-run" });
      const show = (text, busy) => Object.assign(button, { textContent: text, ariaDisabled: busy });
      const rest = () => show("▶ Run this notebook", false);
      button.onclick = async () => {
        if (button.ariaDisabled === "true") return;
        show("Starting Python…", true);
        await context.ready;
        const cells = content.widgets.filter(({ model }) => model.type === "code");
        let done = 0;
        const count = (_, { notebook }) => {
          if (notebook === content) show(`Running: ${++done} of ${cells.length} done`, true);
        };
        NotebookActions.executed.connect(count);
        try {
          await sessionContext.ready;
          await sessionContext.session?.kernel?.info; // the pictures stay until then
          await NotebookActions.runCells(content, cells, sessionContext);
        } finally {
          NotebookActions.executed.disconnect(count);
          rest();
        }
      };
      rest();
      const item = new Widget();
      item.node.append(button);
      toolbar.insertItem(0, "kakerlaviz-run", item);
      return item;
    };
    const activate = ({ docRegistry }) => {
      document.head.appendChild(document.createElement("style")).textContent = `.kv-run {
        height: 24px; width: 13em; margin: 2px 8px 2px 4px; border: 0; border-radius: 4px; cursor: pointer;
        background: #1565c0; color: white; font: bold var(--jp-ui-font-size1) var(--jp-ui-font-family);
      } .kv-run[aria-disabled="true"] { background: #616161; cursor: progress; }`;
      docRegistry.addWidgetExtension("Notebook", { createNew });
    };
    return { id: "kakerlaviz:run", autoStart: true, activate };
  }

  // A saved notebook holds every answer, so its bets must hide them before anything has run.
  async function openBets() {
    const { hold, isHeld, release } = await import(new URL("bets.js", here));
    const isBet = ({ model }) => model.type === "code" && /^kv\.exercise\("bet-[\w-]+"\)$/.test(model.sharedModel.source.trim());
    const watch = (notebook) => {
      notebook.widgets.filter(isBet).forEach(({ node }) => hold(node, notebook.node));
      // Keys must never act on a cell that is out of sight.
      notebook.activeCellChanged.connect(() => queueMicrotask(() => {
        const open = notebook.widgets.findIndex(({ node }) => isHeld(node));
        if (open < 0 || notebook.activeCellIndex <= open) return;
        Object.assign(notebook, { activeCellIndex: open, mode: "command" }).deselectAll();
        notebook.activeCell.node.focus();
      }));
      // Whoever adds a cell under a bet wants to see it.
      notebook.model.cells.changed.connect((_, { type, newIndex }) => {
        const above = type === "add" && notebook.widgets[newIndex - 1]?.node;
        if (above && isHeld(above)) release(above);
      });
    };
    const createNew = (panel, context) => void context.ready.then(() => panel.isDisposed || watch(panel.content));
    const activate = ({ docRegistry }) => void docRegistry.addWidgetExtension("Notebook", { createNew });
    return { id: "kakerlaviz:bets", autoStart: true, activate };
  }

  (window._JUPYTERLAB ??= {}).kakerlaviz = {
    init: (scope) => void (shared = scope),
    async get() {
      const plugins = [await runButton(), await openBets()];
      if (document.querySelector("[data-jupyter-lite-root]")) {
        plugins.push(await (await import(new URL("lite.js", here))).plugin(borrow));
      }
      return () => ({ __esModule: true, default: plugins });
    },
  };
})();
