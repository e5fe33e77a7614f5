// Says so when the kernel does not answer, and has all drawn afresh when it does again. It asks only
// after input and while a board moves, so an idle screen keeps no kernel awake.

const ASK_AFTER = 1500, SILENCE = 4000; // milliseconds

function watchConnection(screen, model, signal) {
  const app = screen.closest(".kv-app");
  const holder = app ?? screen; // the app and its screen share one notice
  const notice = () => holder.querySelector(":scope > .kv-no-answer");
  const kernel = model.widget_manager?.kernel;
  let next = 0, deadline = 0, missed = false;

  const send = (message) => {
    try {
      model.send(message);
    } catch {
      // The kernel is gone, and the silence that follows says so.
    }
  };
  const ask = () => {
    next = 0;
    if (deadline) return;
    deadline = setTimeout(complain, SILENCE);
    send({ ping: true });
  };
  const askSoon = () => (next ||= setTimeout(ask, ASK_AFTER));
  const complain = () => {
    [deadline, missed] = [0, true];
    const stopped = screen.matches(".jupyter-widgets-disconnected"); // style.css has words for that
    if (stopped && !app) return notice()?.remove();
    if (!notice()) holder.prepend(noAnswerNotice(model.get("labels"), app));
    // Jupyter tries by itself for a while and then gives up, whereas a laptop may sleep for hours.
    if (kernel?.connectionStatus === "disconnected" && !kernel.isDisposed) kernel.reconnect().catch(() => {});
    ask();
  };
  const hear = (message) => {
    clearTimeout(deadline);
    deadline = 0;
    notice()?.remove();
    if (missed) send({ missed: true });
    missed = false;
    if (!("moving" in message)) return;
    send({ seen: message.moving }); // which tells the kernel how far behind this page is
    clearTimeout(next);
    next = setTimeout(ask, ASK_AFTER);
  };
  const onStatus = (_, status) => {
    missed = true; // whatever was on its way is gone
    if (status !== "connected") return askSoon();
    forgetLostChanges(model.widget_manager);
    send({ ping: true });
  };
  // Presses would otherwise queue up, and land later on a state that nobody has seen.
  const onInput = (event) => {
    const acts = event.target.closest("canvas, .jupyter-button") || model.get("game_keys").includes(event.key);
    if (notice() && acts && event.key !== "Tab") event.stopImmediatePropagation();
    askSoon();
  };

  for (const type of ["mousedown", "click", "keydown"]) screen.addEventListener(type, onInput, { capture: true, signal });
  model.on("msg:custom", hear);
  kernel?.connectionStatusChanged.connect(onStatus);
  signal.addEventListener("abort", () => {
    [next, deadline].forEach(clearTimeout);
    model.off("msg:custom", hear);
    kernel?.connectionStatusChanged.disconnect(onStatus);
  });
  send({ ping: true });
}

// ipywidgets holds a control's changes back until its last one is answered, which a lost one never is.
function forgetLostChanges(manager) {
  for (const promise of Object.values(manager._models ?? {})) {
    promise.then((control) => {
      Object.assign(control, { _pending_msgs: 0, _msg_buffer: null });
      control._expectedEchoMsgIds?.clear?.();
    }, () => {});
  }
}

function noAnswerNotice(labels, app) {
  const notice = Object.assign(document.createElement("div"), { className: "kv-no-answer", role: "alert" });
  notice.append(app ? labels.no_answer_in_app : labels.no_answer);
  if (app) {
    const onclick = () => location.reload();
    notice.append(Object.assign(document.createElement("button"), { textContent: labels.reload, onclick }));
  }
  return notice;
}
