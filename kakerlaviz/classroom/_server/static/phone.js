// Paints the pages that the room sends, and sends back taps. It holds no rules and no sentences.
// A tap shows at once, and is sent again until the room acknowledges it.
"use strict";

const $ = (id) => document.getElementById(id);
const DOUBLE_TAP = 400, PING = 3000, SILENCE = 9000, NEWS = 5000; // milliseconds
const SAME_SPOT = 12; // pixels
const MOST_WAITING = 20; // taps; more would pass the room's limit when they are sent again

function remembered(key, fresh) {
  try {
    if (!localStorage.getItem(key)) localStorage.setItem(key, fresh);
    return localStorage.getItem(key);
  } catch (error) {
    return fresh; // storage is switched off, so the seat lasts as long as this page
  }
}

const random = [...crypto.getRandomValues(new Uint8Array(16))];
const secret = remembered("kakerlaviz", random.map((n) => n.toString(16).padStart(2, "0")).join(""));

let socket = null, heard = 0, stopped = false, failures = 0, retry = 0, fading = 0;
let step = "", page = null, pieces = [], targets = [];
let taps = crypto.getRandomValues(new Uint32Array(1))[0], waiting = [], lastTap = { place: null, time: 0 };
let draft = [], sent = false; // in a round: the letters tapped for each role, and whether Send was

function send(message) {
  if (socket && socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function connect() {
  clearTimeout(retry);
  if (stopped) return;
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  const folder = location.pathname.replace(/\/?$/, "/");
  socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${folder}ws`);
  heard = Date.now();
  socket.onopen = () => send({ do: "hello", secret });
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = () => {
    if (stopped) return;
    write($("link"), $("link").dataset.offline);
    // Spread out, so that a whole class does not knock at the same moment.
    retry = setTimeout(connect, Math.min(2000, 250 * 2 ** failures++) * (0.5 + Math.random()));
  };
}

// A phone that slept, or lost the network, is not told that its socket is dead.
function checkPulse() {
  if (stopped) return;
  if (Date.now() - heard > SILENCE) {
    write($("link"), $("link").dataset.offline);
    connect();
  } else if (socket.readyState === WebSocket.OPEN) {
    send({ do: "ping" });
    if (waiting.length && Date.now() - waiting[0].time > PING) sendAgain();
  }
}

// All go, in their order. A real-time tap does not, since it would come too late.
function sendAgain() {
  waiting = waiting.filter((tap) => !tap.hurried);
  waiting.forEach((tap) => send(tap.message));
}

function hear(message) {
  heard = Date.now();
  $("link").textContent = "";
  stopped = Boolean(message.stop);
  if (message.ack === taps && !message.counted) sent = false;
  if ("ack" in message) waiting = waiting.filter((tap) => tap.message.id > message.ack);
  if (message.seated) {
    failures = 0;
    tell("");
    sendAgain();
  } else if (message.seated === false) {
    [waiting, step] = [[], ""];
    $("me").textContent = "";
    [$("door").hidden, $("seat").hidden] = [false, true];
  }
  if (message.refused) tell(message.refused);
  if (message.wrong_code && $("code-field").hidden) [$("code-field").hidden, $("code").value] = [false, ""];
  if (stopped) $("seat").hidden = true;
  if (message.page) show(message);
  else if (page && "ack" in message) showGroups();
}

function tell(sentence) {
  clearTimeout(fading);
  $("refusal").textContent = sentence;
  if (!stopped && $("door").hidden) fading = setTimeout(() => ($("refusal").textContent = ""), NEWS);
}

// The room answers so quickly that a double tap's second half could land on the next page.
function tap(pick, place, event, row) {
  const time = Date.now(), [x, y] = event.detail ? [event.clientX, event.clientY] : []; // none from a key
  const again = place === lastTap.place || Math.hypot(x - lastTap.x, y - lastTap.y) < SAME_SPOT;
  if (!page.hurried && again && time - lastTap.time < DOUBLE_TAP) return;
  lastTap = { place, time, x, y };
  if (page.form.length) {
    pick = fillIn(pick, row);
    waiting = []; // this pick holds all that the earlier ones did
  }
  if (waiting.length >= MOST_WAITING) return;
  const message = { do: "press", id: ++taps, step, pick };
  waiting.push({ message, time, hurried: page.hurried });
  send(message);
  showGroups();
}

function fillIn(pick, role) {
  if (pick === "send") sent = true;
  else if (pick === "again") draft = draft.map(() => "");
  else draft[role] = page.form[role][1] > 1 ? draft[role] + pick : pick;
  return [sent ? "answer" : "draft", ...draft].join(" ");
}

// A form's key as the draft on this phone makes it, which may be ahead of what the room knows.
function formKey([label, pick], role) {
  const isWhole = (letters, place) => letters.length === page.form[place][1];
  if (pick === "send") return [label, !sent && draft.every(isWhole) && pick, sent];
  if (pick === "again") return [label, !sent && draft.some(Boolean) && pick, false];
  const place = draft[role].indexOf(pick) + 1;
  if (page.form[role][1] === 1) return [label, !sent && pick, place > 0];
  return [place ? `${label} (${place})` : label, !place && !isWhole(draft[role], role) && pick, place > 0];
}

// Elements are kept from page to page, or a tap that began on one would be lost with it.
function fill(parent, items, make, update) {
  while (parent.children.length > items.length) parent.lastChild.remove();
  while (parent.children.length < items.length) parent.append(make());
  items.forEach((item, index) => update(parent.children[index], item, index));
}

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// The focus never jumps to another button, where a repeated Enter would make a move.
function keepFocus(focused, group) {
  const usable = (element) => element?.offsetParent && !element.disabled;
  if (focused === document.body || usable(focused)) return;
  (usable(group) ? group : $("prompt")).focus({ preventScroll: true });
}

function show(message) {
  page = message.page;
  if (step !== message.step) {
    [step, draft, sent] = [message.step, page.form.map(([letters]) => letters), false];
    if (!page.picture) scrollTo(0, 0); // a long question was sent from its foot
  }
  const focused = document.activeElement;
  $("seat").lang = message.language; // the teacher may have changed it since this page was loaded
  [$("door").hidden, $("seat").hidden] = [true, false];
  write($("me"), message.name);
  write($("prompt"), page.prompt);
  write($("story"), page.story);
  paint(page.picture);
  $("groups").classList.toggle("hurried", page.hurried);
  $("lines").setAttribute("aria-live", page.hurried ? "off" : "polite"); // too quick to be read out
  fill($("lines"), page.lines, () => document.createElement("p"), write);
  showGroups(focused);
}

function showGroups(focused = document.activeElement) {
  const group = focused.closest("[role=group]");
  const groups = page.groups.map(([title, keys], row) => [title, page.form.length ? keys.map((key) => formKey(key, row)) : keys]);
  fill($("groups"), groups, newGroup, (element, content, row) => showGroup(element, content, row, page.tables[row]));
  const chosen = groups.flatMap(([, keys]) => keys).filter(([, , isChosen]) => isChosen);
  write($("chosen"), chosen.map(([label]) => label).join(", "));
  keepFocus(focused, group);
}

function newGroup() {
  const group = document.createElement("div");
  group.setAttribute("role", "group");
  group.tabIndex = -1;
  group.innerHTML = '<p class="title"></p><table></table><div class="keys"></div>';
  return group;
}

function showGroup(group, [title, keys], row, table) {
  showTable(group.children[1], table, keys);
  write(group.firstChild, title);
  group.firstChild.hidden = !title;
  group.setAttribute("aria-label", title);
  group.lastChild.classList.toggle("wide", keys.some(([label]) => label.length > 9));
  group.lastChild.classList.toggle("long", keys.some(([label]) => label.length > 24));
  fill(group.lastChild, keys, () => document.createElement("button"), (button, key, column) => {
    const [label, pick, chosen] = key;
    write(button, label);
    button.disabled = !pick;
    chosen ? button.setAttribute("aria-pressed", "true") : button.removeAttribute("aria-pressed");
    button.classList.toggle("waiting", waiting.some(({ message }) => message.step === step && message.pick === pick));
    button.onclick = (event) => tap(pick, `button ${row} ${column}`, event, row);
  });
}

// A game from this phone's side. Its labels are the teacher's, so they only ever go in as text.
function showTable(element, table, keys) {
  element.hidden = !table;
  if (!table) return;
  const node = (tag, ...content) => {
    const made = document.createElement(tag);
    made.append(...content);
    return made;
  };
  const [columns, rows] = table;
  const lines = rows.map(([label, cells], row) => {
    const line = node("tr", node("th", label), ...cells.map(([own, other]) => node("td", node("b", own), " ", node("span", other))));
    line.classList.toggle("chosen", keys[row][2]);
    return line;
  });
  element.classList.toggle("dense", columns.length > 3);
  element.replaceChildren(node("tr", node("td"), ...columns.map((label) => node("th", label))), ...lines);
}

function paint(picture) {
  $("board").toggleAttribute("hidden", !picture);
  if (!picture) return;
  $("board").setAttribute("viewBox", `0 0 ${picture.width} ${picture.height}`);
  $("board").setAttribute("font-family", picture.font);
  $("board").setAttribute("aria-label", picture.description);
  if (picture.backdrop) $("backdrop").innerHTML = picture.backdrop;
  pieces = picture.pieces.map((piece) => (typeof piece === "number" ? pieces[piece] : piece));
  $("pieces").innerHTML = pieces.join("");
  targets = picture.targets;
}

$("board").addEventListener("click", (event) => {
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform($("board").getScreenCTM().inverse());
  const distance = ([, x, y]) => Math.hypot(at.x - x, at.y - y);
  const hits = targets.filter(([, x, y, w, h]) => Math.abs(at.x - x) <= w / 2 && Math.abs(at.y - y) <= h / 2);
  const [pick, x, y] = hits.sort((a, b) => distance(a) - distance(b))[0] ?? [];
  if (pick) tap(pick, `board ${x} ${y}`, event);
});

$("door").addEventListener("submit", (event) => {
  event.preventDefault();
  send({ do: "join", secret, code: $("code").value, name: $("name").value });
});

function readLink() {
  $("code").value = location.hash.slice(1, 41);
  $("code-field").hidden = Boolean($("code").value);
}

readLink();
addEventListener("hashchange", readLink);
addEventListener("online", connect);
document.addEventListener("visibilitychange", () => document.hidden || checkPulse());
setInterval(checkPulse, PING);
connect();
