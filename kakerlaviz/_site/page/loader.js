// Starts Python in a worker, and says how that is going. It is small, and lies inside index.html.

import { keepOffline } from "./offline.js";
import { openStorage } from "./storage.js";

const BUSY_AFTER = 600, STALLED_AFTER = 30_000; // milliseconds

const site = JSON.parse(document.getElementById("site").textContent);
const root = new URL(".", location.href);
const loading = document.getElementById("loading"), bar = loading.querySelector("progress");
const address = (file) => `${root}app/${file}?${site.build}`;
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

const notices = new Map(); // by kind: the arguments of `notify`
const words = (key) => site.words[document.documentElement.lang][key];

// `button` is a label's key and an action. Without `key`, the notice of this kind goes.
function notify(kind, key, { button, share } = {}) {
  document.querySelector(`.notice.${kind}`)?.remove();
  if (!key) return notices.delete(kind);
  notices.set(kind, [key, { button, share }]);
  const notice = element("div", { className: `notice ${kind}` });
  notice.setAttribute("role", button ? "alert" : "status");
  notice.append(element("span", { textContent: words(key) }));
  if (share !== undefined) notice.append(element("progress", share < 1 ? { value: share } : {}));
  if (button) notice.append(element("button", { textContent: words(button[0]), onclick: button[1] }));
  (kind === "memory" ? document.body : document.getElementById("notices")).prepend(notice);
}

function fail(key, error) {
  if (error) console.error(error);
  loading.classList.add("failed");
  notify("failure", key, { button: ["try_again", reload] });
}

function reload() {
  storage.carryOver();
  location.reload();
}

function storedSettings() {
  try {
    return { ...JSON.parse(storage.files["settings.json"].text) };
  } catch {
    return {}; // nothing was chosen yet
  }
}

function chooseLanguage() {
  const wishes = [storedSettings().language, ...navigator.languages.map((tag) => tag.split("-")[0]), "en"];
  document.documentElement.lang = wishes.find((code) => Object.keys(site.words).includes(code));
}

// A lesson's first words are shown unless it may open on another step, or with other rules.
function showOpening() {
  const { lang } = document.documentElement, query = new URLSearchParams(location.search), names = Object.keys(site.openings);
  const name = names.find((known) => [...query.values()].includes(known)) ?? names[0];
  const changed = [...query.values()].some(Number) || Object.entries(storedSettings()).some(([key, value]) => value && key.endsWith(` ${name}`));
  const [title, text] = query.get("learn") === name && !changed ? site.openings[name][lang] : ["kakerlaviz", words("motto")];
  loading.querySelector("img").src = `app/pictures/${name}-${lang}.svg`;
  loading.querySelector("h1").textContent = title;
  document.getElementById("motto").textContent = text;
  document.getElementById("step").textContent = words("downloading");
}

async function start() {
  if (location.protocol === "file:") return notify("failure", "not_a_file");
  await keepOffline(() => (loading.isConnected ? reload() : notify("news", "new_version", { button: ["reload", reload] })), root);
  const python = new Worker(address("worker.js"), { type: "module" });
  const style = element("link", { rel: "stylesheet", href: address("widgets.css") });
  const styled = new Promise((onload, onerror) => document.head.prepend(Object.assign(style, { onload, onerror })));
  const widgets = Promise.all([import(address("widgets.js")), styled]).then(([{ Widgets }]) => new Widgets(ask));
  widgets.catch((error) => fail("failed", error));

  let unanswered = 0, busy, stalled;
  function ask(message) {
    if (!unanswered++) busy = setTimeout(() => notices.has("download") || notify("busy", "working"), BUSY_AFTER);
    python.postMessage(message);
  }
  const hear = {
    progress({ share }) {
      clearTimeout(stalled);
      if (notices.get("failure")?.[0] === "stalled") notify("failure"), loading.classList.remove("failed");
      bar.value = 0.8 * share; // the rest is for starting
      if (share < 1) stalled = setTimeout(fail, STALLED_AFTER, "stalled");
      else document.getElementById("step").textContent = words("starting");
    },
    running: () => (bar.value = 0.9),
    // If this download fails, the screen that needs it says so.
    package({ share }) {
      notify("busy");
      notify("download", share < 1 ? "package" : "working", { share });
    },
    package_ready: () => notify("download"),
    failed: ({ key, error }) => (clearTimeout(stalled), fail(key, error)),
    crashed: ({ error }) => notices.has("failure") || fail("cannot_run", error),
    file: ({ name, file }) => storage.write(name, file),
    answered() {
      if (--unanswered) return;
      clearTimeout(busy);
      notify("busy");
    },
  };
  let queue = widgets;
  python.onmessage = ({ data }) => {
    hear[data.type]?.(data);
    if (!("comm" in data)) return;
    // In order, since a widget may refer to the one before it.
    queue = queue.then(async () => {
      await (await widgets).hear(data);
      if (data.type === "show") loading.remove();
    }).catch(console.error);
  };
  python.onerror = (error) => fail(error.message ? "cannot_run" : "failed", error.message);
  hear.progress({ share: 0 });
  storage.onChange((name, file) => python.postMessage({ type: "file", name, file }));
  python.postMessage({ type: "start", site, files: storage.files, place: location.search.slice(1), languages: navigator.languages.join() });
  // Until the app shows, nothing else follows Back and Forward.
  addEventListener("popstate", () => loading.isConnected && reload());
}

let warned = false;
const storage = openStorage(root.pathname, () => {
  if (!warned) queueMicrotask(() => notify("memory", "no_storage", { button: ["close", () => notify("memory")] }));
  warned = true;
});
chooseLanguage();
showOpening();
new MutationObserver(() => [...notices].forEach(([kind, notice]) => notify(kind, ...notice)))
  .observe(document.documentElement, { attributeFilter: ["lang"] });
start().catch((error) => fail("cannot_run", error));
