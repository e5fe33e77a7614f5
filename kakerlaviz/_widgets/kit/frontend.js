// What ipycanvas and ipywidgets leave undone in the page: scrolling, focus, keys, sharpness and
// labels. It also offers what only a browser can do: remember a setting, and download a picture.
// It sits inside each screen, and holds no rules. frontend.py puts bets.js and connection.js in front of it.

const isCanvas = (event) => event.target.matches("canvas");
const isTyping = (event) => event.target.matches("input, select, textarea");
const usable = (element) => !element.disabled && element.offsetParent !== null;

// The second half of a double click would land on the next state. Steady clicking still gets on.
function dropSecondClicks(model, on) {
  let counted = 0;
  const drop = (event, repeats) => {
    const second = event.detail === 2 || (event.detail > 2 && event.timeStamp - counted < 600);
    if (event.button !== 0 || (second && !repeats)) event.stopPropagation();
    else counted = event.timeStamp;
  };
  const repeats = (button) => button.matches(".kv-repeat") || (model.get("hurried") && button.closest(".kv-moves"));
  on("mousedown", (event) => isCanvas(event) && drop(event, model.get("hurried")), true);
  on("click", (event) => {
    const button = event.target.closest("button");
    if (button) drop(event, repeats(button));
  }, true);
  on("keydown", (event) => {
    const held = event.repeat && event.key === "Enter" && event.target.matches("button");
    if (held && !repeats(event.target)) event.preventDefault();
  }, true);
}

const FINGER = 28; // how many pixels a tap may miss by

// The point itself if it is on a spot, else the nearest one that is, if a finger could have meant it.
function nearestSpot(canvas, spots, clientX, clientY) {
  const box = canvas.getBoundingClientRect();
  const within = (at, low, high) => Math.max(low + 2, Math.min(at, high - 2));
  const miss = (point) => Math.hypot(point.clientX - clientX, point.clientY - clientY);
  const points = spots.map(([left, top, right, bottom]) => ({
    clientX: within(clientX, box.left + left * box.width, box.left + right * box.width),
    clientY: within(clientY, box.top + top * box.height, box.top + bottom * box.height),
  }));
  return points.filter((point) => miss(point) <= FINGER).sort((a, b) => miss(a) - miss(b))[0] ?? { clientX, clientY };
}

function helpFingers(model, on) {
  const tap = (canvas, { clientX, clientY }) => canvas.dispatchEvent(
    new MouseEvent("mousedown", { bubbles: true, ...nearestSpot(canvas, model.get("spots"), clientX, clientY) }));
  let byFinger = false;
  on("pointerdown", (event) => (byFinger = event.pointerType === "touch"), true);
  on("mousedown", (event) => {
    if (!(byFinger && event.isTrusted && isCanvas(event)) || event.cancelBubble) return;
    event.stopPropagation();
    tap(event.target, event);
  }, true);
  // A browser makes no click of a touch while another finger is down, and in a race one often is.
  on("touchstart", (event) => {
    const button = event.target.closest(".kv-moves button");
    if (!(model.get("hurried") && event.cancelable && (button || isCanvas(event)))) return;
    event.preventDefault();
    for (const touch of event.changedTouches) {
      if (touch.target === event.target) button ? button.click() : tap(event.target, touch);
    }
  }, true);
}

function tamePointer(screen, model, on) {
  // ipycanvas cancels these, which stops the page from scrolling. A tap still arrives, as a click.
  for (const type of ["wheel", "touchstart", "touchmove", "touchend", "touchcancel", "mouseout"]) {
    on(type, (event) => isCanvas(event) && event.stopPropagation(), true);
  }
  dropSecondClicks(model, on);
  helpFingers(model, on);
  on("mousemove", (event) => {
    if (!isCanvas(event)) return;
    event.stopPropagation();
    const x = event.offsetX / event.target.clientWidth;
    const y = event.offsetY / event.target.clientHeight;
    const over = model.get("spots").some(([l, t, r, b]) => l <= x && x <= r && t <= y && y <= b);
    event.target.style.cursor = over ? "pointer" : "";
  }, true);
}

function keepKeys(screen, model, on, signal) {
  // A focused canvas swallows every key, Tab included, so the screen takes the focus instead.
  screen.tabIndex = -1;
  on("focusin", (event) => isCanvas(event) && screen.focus({ preventScroll: true }));
  const isJupyters = ({ key, shiftKey, ctrlKey, metaKey, altKey }) =>
    ctrlKey || metaKey || altKey || key === "Escape" || (key === "Enter" && shiftKey);
  // Notebook 7 hears a key before the screen does, but heeds this mark.
  window.addEventListener("keydown", (event) => {
    if (screen.contains(event.target)) event.target.toggleAttribute("data-lm-suppress-shortcuts", !isJupyters(event));
  }, { capture: true, signal });
  on("keydown", (event) => {
    if (isJupyters(event)) return;
    event.stopPropagation(); // or "a" would insert a cell, and "d d" delete this one
    const key = event.key.toLowerCase();
    if (isTyping(event) || !model.get("game_keys").includes(key)) return;
    event.preventDefault();
    if (!event.repeat) model.send({ key });
  });
}

// A field's text goes to the kernel ahead of whatever acts on it, or at a pause if it is previewed.
function sendTyping(screen, on) {
  const send = (field) => field.matches(".widget-text input")
    && field.dispatchEvent(new Event("change", { bubbles: true }));
  on("keydown", (event) => event.key === "Enter" && send(event.target), true);
  on("click", (event) => event.target.closest("button") && send(document.activeElement), true);
  // A field would keep Ctrl+S from Jupyter. It is passed on once the kernel has had time for the text.
  on("keydown", (event) => {
    const saves = (event.ctrlKey || event.metaKey) && event.key === "s" && isTyping(event);
    if (!saves || event.defaultPrevented) return;
    event.preventDefault();
    event.stopPropagation();
    send(event.target);
    setTimeout(() => screen.dispatchEvent(new KeyboardEvent("keydown", event)), 400);
  }, true);
  let pause = 0;
  on("input", ({ target }) => {
    clearTimeout(pause);
    if (target.closest(".kv-previewed")) pause = setTimeout(send, 250, target);
  });
}

// When the focused button goes away, the focus moves to the next thing to do.
function focusKeeper(screen, on) {
  let last = null;
  let waiting = false;
  on("focusin", (event) => {
    if (event.target !== screen) [last, waiting] = [event.target, false];
  });
  on("pointerdown", () => ([last, waiting] = [null, false]), true);
  return () => {
    const active = document.activeElement;
    const lost = last?.matches("button") && !usable(last) && [last, document.body].includes(active);
    if (!lost && !(waiting && active === screen)) return;
    const next = [...screen.querySelectorAll(".kv-moves button"), ...screen.querySelectorAll(".kv-onward")];
    const target = next.find(usable) ?? screen;
    [last, waiting] = [null, target === screen];
    target.focus({ preventScroll: true });
  };
}

function label(screen) {
  for (const text of screen.querySelectorAll(".kv-live:not([aria-live])")) {
    text.setAttribute("aria-live", "polite");
  }
  for (const control of screen.querySelectorAll(".widget-slider")) {
    const name = control.querySelector(".widget-label")?.textContent;
    if (name) control.querySelector(".noUi-handle")?.setAttribute("aria-label", name);
  }
  for (const pane of screen.querySelectorAll(".kv-scroll:not([tabindex])")) pane.tabIndex = 0;
  for (const button of screen.querySelectorAll(".kv-tabs button")) {
    button.ariaCurrent = button.matches(".kv-chosen");
  }
  for (const toggle of screen.querySelectorAll(".widget-toggle-button")) {
    toggle.ariaPressed = toggle.matches(".mod-active");
  }
}

// On a touch screen the instructions say "tap". Each language gives the stem of both verbs.
function sayTap(screen, { click, tap }) {
  if (!matchMedia("(pointer: coarse)").matches) return;
  const capital = (word) => word[0].toUpperCase() + word.slice(1);
  for (const live of screen.querySelectorAll(".kv-live")) {
    const texts = document.createTreeWalker(live, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
      const said = text.data.replaceAll(click, tap).replaceAll(capital(click), capital(tap));
      if (said !== text.data) text.data = said;
    }
  }
}

const MOTION = "kakerlaviz-motion";

// Where storage is switched off, a choice lasts as long as the page.
function chosenMotion(choice) {
  const { dataset } = document.documentElement;
  if (choice) dataset.kvMotion = choice;
  try {
    if (choice) localStorage.setItem(MOTION, choice);
    return localStorage.getItem(MOTION);
  } catch {
    return dataset.kvMotion;
  }
}

function wantsMotion() {
  const chosen = chosenMotion();
  return chosen ? chosen === "on" : !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

async function downloadPicture(picture) {
  if (picture.matches("canvas")) return picture.toBlob((png) => download("board.png", png));
  const svg = picture.matches("svg") && new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
  const blob = svg || (await (await fetch(picture.src)).blob());
  download(blob.type.includes("svg") ? "chart.svg" : "chart.png", blob);
}

// The app fills the screen as a whole, so that it stays full from one of its screens to the next.
function toggleFullScreen(screen) {
  const whole = screen.closest(".kv-app") ? document.documentElement : screen;
  (document.fullscreenElement ? document.exitFullscreen() : whole.requestFullscreen()).catch(() => {});
}

// Returns what keeps the corner's buttons up to date.
function addCorner(screen, corner, model, signal) {
  const labels = model.get("labels");
  const button = (textContent, onclick) =>
    corner.appendChild(Object.assign(document.createElement("button"), { textContent, onclick }));
  const inSight = (selector) => [...screen.querySelectorAll(selector)]
    .find((picture) => picture.clientWidth && picture.closest(".kv-screen") === screen);
  const charts = ":is(.kv-side, .kv-chart) :is(img, svg), .kv-results img";
  const saveChart = button(labels.save_chart, () => downloadPicture(inSight(charts)));
  const saveBoard = button(labels.save_board, () => downloadPicture(inSight("canvas")));
  const motion = button(labels.motion, () => {
    chosenMotion(wantsMotion() ? "off" : "on");
    window.dispatchEvent(new Event(MOTION));
  });
  const full = button("", () => toggleFullScreen(screen));
  const nameFull = () => (full.textContent = document.fullscreenElement ? labels.leave_full_screen : labels.full_screen);
  full.hidden = !(document.fullscreenEnabled && model.get("full_screen")); // an iPhone has none
  document.addEventListener("fullscreenchange", nameFull, { signal });
  nameFull();
  const tell = () => {
    motion.ariaPressed = wantsMotion();
    model.send({ motion: wantsMotion() });
  };
  window.addEventListener(MOTION, tell, { signal });
  tell();
  return () => {
    saveChart.hidden = !inSight(charts);
    saveBoard.hidden = motion.hidden = !inSight("canvas");
    corner.hidden = saveChart.hidden && saveBoard.hidden && full.hidden;
  };
}

function showLitRule(screen) {
  const lit = screen.querySelector(".kv-lit:not([data-seen])");
  if (!lit || !lit.offsetParent) return;
  screen.querySelectorAll(".kv-lit").forEach((rule) => (rule.dataset.seen = ""));
  const card = lit.closest(".kv-scroll");
  if (card) card.scrollTop += lit.getBoundingClientRect().top - card.getBoundingClientRect().top - 50;
}

function attach(screen, corner, model, signal) {
  screen.lang = model.get("labels").language;
  screen.dataset.stopped = model.get("labels").stopped;
  const on = (type, listener, capture) => screen.addEventListener(type, listener, { capture, signal });
  tamePointer(screen, model, on);
  keepKeys(screen, model, on, signal);
  sendTyping(screen, on);
  const save = (message, buffers) => message.download && download(message.download, new Blob(buffers));
  model.on("msg:custom", save);
  signal.addEventListener("abort", () => model.off("msg:custom", save));
  const keep = () => screen.dispatchEvent(new CustomEvent("kv-keep", { bubbles: true, detail: model.get("kept") }));
  model.on("change:kept", keep); // remoteEntry.js hears it, and anywidget removes the listener
  keep();
  const keepFocus = focusKeeper(screen, on);
  const tidyCorner = addCorner(screen, corner, model, signal);

  const report = (canvas) => model.send({ pixels: canvas.clientWidth * window.devicePixelRatio + 1 });
  const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => {
    const shown = target.clientWidth * window.devicePixelRatio;
    if (shown >= target.width || (shown && !target.dataset.measured)) report(target);
    if (shown) target.dataset.measured = "yes";
  }));
  let frame = 0;
  const tidy = () => {
    frame = 0;
    for (const canvas of screen.querySelectorAll("canvas:not([role])")) {
      Object.assign(canvas, { role: "img", tabIndex: -1, ariaLabel: model.get("labels").board });
      // ipycanvas focuses first and measures the click second, by when the page may have scrolled.
      canvas.focus = () => {};
      sizes.observe(canvas);
    }
    const board = screen.querySelector(".kv-main > canvas"); // a taller board must be narrower to fit
    if (board) screen.style.setProperty("--kv-flat", Math.min(1, board.width / board.height / 1.76));
    if (board) screen.style.setProperty("--kv-ratio", (board.width / board.height).toFixed(2));
    label(screen);
    followBet(screen);
    tidyCorner();
    showLitRule(screen);
    keepFocus();
  };
  const changes = new MutationObserver((records) => {
    // Resizing wipes a canvas, perhaps after the frame that was meant for the new size.
    const wiped = records.find((record) => ["width", "height"].includes(record.attributeName) && isCanvas(record));
    if (wiped) report(wiped.target);
    sayTap(screen, model.get("labels")); // at once, so that a screen reader hears it only once
    frame ||= requestAnimationFrame(tidy);
  });
  changes.observe(screen, { subtree: true, childList: true, attributeFilter: ["disabled", "class", "width", "height"] });
  tidy();
  sayTap(screen, model.get("labels"));
  signal.addEventListener("abort", () => [sizes, changes].forEach((observer) => observer.disconnect()));
}

// If this module takes two seconds to load, anywidget says "Failed to initialize model" and drops
// every message from then on. So the messages go round it, and the kernel sends everything again.
function hearAfterSlowStart(model) {
  const widget = model.set({}); // the model itself, of which anywidget gives only a part
  widget._handle_comm_msg({ content: { data: {} } }).catch(() => {
    const { _handle_comm_msg: hear } = Object.getPrototypeOf(widget.constructor.prototype);
    widget.comm?.on_msg(hear.bind(widget));
    model.send({ missed: true });
  });
}

function render({ model, el }) {
  hearAfterSlowStart(model);
  const leaving = new AbortController();
  const corner = el.appendChild(Object.assign(document.createElement("div"), { className: "kv-corner" }));
  const waitForScreen = () => {
    if (leaving.signal.aborted) return;
    const screen = el.closest(".kv-screen, .kv-app");
    if (!screen?.isConnected) return setTimeout(waitForScreen, 20);
    watchConnection(screen, model, leaving.signal);
    if (screen.matches(".kv-screen")) attach(screen, corner, model, leaving.signal);
  };
  el.classList.add("kv-anchor");
  waitForScreen();
  return () => {
    leaving.abort();
    model.send({ removed: true });
  };
}

export default { render };
