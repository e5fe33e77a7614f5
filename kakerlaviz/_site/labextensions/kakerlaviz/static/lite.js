// What JupyterLite needs besides: there each visit has a new kernel, and files stay in the browser.

const WIDGET = "application/vnd.jupyter.widget-view+json";

// Its kernel is gone, so a saved board would show as an error.
function dropDeadWidgets(model) {
  for (const { outputs } of model.cells) {
    const saved = outputs?.toJSON() ?? [];
    const dead = saved.filter(({ data }) => data?.[WIDGET]);
    dead.forEach(({ data }) => delete data[WIDGET]);
    if (dead.length) outputs.fromJSON(saved);
  }
}

// A saved copy hides every later build's notebook. So running one saves nothing, and an edit does.
function saveOnlyEdits(context) {
  const { model } = context;
  const text = () => JSON.stringify([...model.cells].map((cell) => cell.sharedModel.source).filter(Boolean));
  let saved = text(), wait = 0;
  const settle = () => {
    if (context.isDisposed) return;
    if (text() === saved) return void (model.dirty = false);
    const saving = text();
    context.save().then(() => (saved = saving));
  };
  model.contentChanged.connect(() => {
    clearTimeout(wait);
    wait = setTimeout(settle, 500);
  });
}

// Lite only logs why Python did not start, and then waits for ever.
function reportFailedStart({ sessionContext }, logger, Notification) {
  const complain = () => {
    if (logger.outputAreaModel.get(logger.length - 1)?.level !== "critical") return;
    logger.contentChanged.disconnect(complain);
    const actions = [{ label: "Try again", callback: () => location.reload() }];
    Notification.error("Python could not be downloaded. Check the connection.", { autoClose: false, actions });
  };
  logger.contentChanged.connect(complain);
  sessionContext.ready
    .then(() => sessionContext.session.kernel.info)
    .then(() => logger.contentChanged.disconnect(complain));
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
  const activate = ({ docRegistry }, opener, loggers) => {
    openDirectly(opener);
    const createNew = (panel, context) => {
      context.ready.then(() => {
        if (panel.isDisposed) return;
        dropDeadWidgets(context.model);
        saveOnlyEdits(context);
        if (loggers) reportFailedStart(context, loggers.getLogger(context.path), Notification);
      });
    };
    docRegistry.addWidgetExtension("Notebook", { createNew });
  };
  const tokens = { requires: [INotebookPathOpener], optional: [ILoggerRegistry] };
  return { id: "kakerlaviz:lite", autoStart: true, ...tokens, activate };
}
