// What JupyterLite needs besides: there each visit has a new kernel, and files stay in the browser.

// What the visitor has done in a notebook: the cells' text, and their answers and games.
const workIn = (cells) => JSON.stringify(cells
  .map(({ source, metadata }) => [[source].flat().join(""), metadata.kakerlaviz])
  .filter(([source]) => source));

// A stored copy hides every later build's notebook. So only work makes one, and running does not.
// Once there is a copy, its outputs are kept up with its code.
function keepWork(context, contents, Notification) {
  const { model } = context, work = () => workIn(model.sharedModel.cells);
  let saved = work(), saving, wait = 0;
  const isStored = async () => (await (await contents.defaultDrive.storage).keys()).includes(context.path);
  const settle = async () => {
    const wanted = work() !== saved || (await isStored());
    if (context.isDisposed) return;
    if (!wanted) model.dirty = false;
    else if (work() !== saved || model.dirty) await context.save();
  };
  model.contentChanged.connect(() => {
    clearTimeout(wait);
    wait = setTimeout(settle, 500);
  });
  context.saveState.connect((_, state) => {
    if (state === "started") saving = work();
    if (state === "completed") saved = saving;
  });

  // Another tab has saved meanwhile. Jupyter would ask, and a key that was meant for a cell would answer.
  context.lastModifiedCheckMargin = 0;
  context._raiseConflict = async (_, ours) => {
    const { path } = context, theirs = await contents.get(path, { content: true });
    if (workIn(theirs.content.cells) !== saved) {
      if (saving === saved) return context.contentsModel; // This tab has only new outputs.
      const copy = await contents.copy(path, path.replace(/\/?[^/]*$/, ""));
      const actions = [{ label: "Open it", callback: () => open(`?path=${encodeURIComponent(copy.path)}`) }];
      Notification.warning(`Another tab changed this notebook too. Its version is kept as ${copy.name}.`, { autoClose: false, actions });
    }
    return contents.save(path, ours);
  };
}

// Lite only logs that Python did not start, or that the files which Python writes are not kept.
function reportTrouble({ sessionContext }, logger, Notification) {
  let settled = false;
  sessionContext.ready.then(() => sessionContext.session.kernel.info).then(() => (settled = true));
  logger.contentChanged.connect(() => {
    const entry = logger.outputAreaModel.get(logger.length - 1);
    if (JSON.stringify(entry?.data ?? "").includes("will NOT be synced")) sayFilesAreLost();
    if (entry?.level !== "critical" || settled) return;
    settled = true;
    const actions = [{ label: "Try again", callback: () => location.reload() }];
    Notification.error("Python could not be downloaded. Check the connection.", { autoClose: false, actions });
  });
}

function sayFilesAreLost() {
  if (document.getElementById("kv-not-kept")) return;
  const textContent = "A game or class that you save to a file here is lost when you leave this page, even if it says “Saved”. " +
    "Keeping files needs an https address, and a window that is not private.";
  const strip = Object.assign(document.createElement("p"), { id: "kv-not-kept", role: "alert", textContent });
  strip.style.cssText = "position: fixed; inset: auto 0 0; z-index: 99; margin: 0; padding: 0.4em 1em; pointer-events: none;" +
    "background: #ffe49a; color: #2b2118; font: 14px var(--jp-ui-font-family); text-align: center";
  document.body.append(strip);
}

// A link would load the file browser first. And Lite leaves it to the host to redirect
// "notebooks?path=", which not all do, and none offline.
function openDirectly(opener) {
  const { open } = opener;
  opener.open = (options) => {
    const page = { ipynb: "notebooks", md: "edit" }[options.path?.split(".").pop()] ?? "tree";
    return open({ ...options, prefix: `${options.prefix.replace(/tree$/, page)}/index.html` });
  };
}

export async function plugin(borrow) {
  const { INotebookPathOpener } = await borrow("@jupyter-notebook/application");
  const { Notification } = await borrow("@jupyterlab/apputils");
  const { ILoggerRegistry } = await borrow("@jupyterlab/logconsole");
  const activate = ({ docRegistry, serviceManager }, opener, loggers) => {
    openDirectly(opener);
    const createNew = (panel, context) => {
      context.ready.then(() => {
        if (panel.isDisposed) return;
        keepWork(context, serviceManager.contents, Notification);
        if (loggers) reportTrouble(context, loggers.getLogger(context.path), Notification);
      });
    };
    docRegistry.addWidgetExtension("Notebook", { createNew });
  };
  const tokens = { requires: [INotebookPathOpener], optional: [ILoggerRegistry] };
  return { id: "kakerlaviz:lite", autoStart: true, ...tokens, activate };
}
