// An open bet hides the cells after it. Our Jupyter extension uses this when a notebook opens, and
// frontend.js when the bet is drawn. The way on is in the page, so it needs no kernel.
// The extension marks the cells that stay in sight: those with an error or the reader's own code.

const STYLE = `
@media screen { .jp-Cell:has(> .kv-held) ~ :is(.jp-Cell:not([data-kv-in-sight]), .jp-Notebook-footer) { display: none !important; } }
@media print { .kv-held { display: none !important; } }
.kv-held {
  display: flex; flex-wrap: wrap; gap: 0.5em; align-items: center; margin-top: 1em; padding: 0.8em;
  border-top: 2px dashed var(--jp-border-color1); color: var(--jp-content-font-color1);
  font: 15px var(--jp-content-font-family); justify-content: center;
}
.kv-held button {
  padding: 0.4em 0.9em; border: 1px solid var(--jp-border-color0); border-radius: 8px;
  background: var(--jp-layout-color1); color: inherit; font: inherit; cursor: pointer;
}
.jp-Cell:has(.kv-screen:not(.jupyter-widgets-disconnected)) .kv-when-still,
.jp-Cell:not(:has(.kv-screen:not(.jupyter-widgets-disconnected))) .kv-when-live { display: none; }`;

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

export const isHeld = (cell) => Boolean(cell.querySelector(":scope > .kv-held"));

// For as long as the notebook is open, even if the cell runs again.
export function release(cell) {
  cell.dataset.kvReleased = "";
  const notice = cell.querySelector(":scope > .kv-held");
  if (notice?.contains(document.activeElement)) cell.focus({ preventScroll: true });
  notice?.remove();
}

export function skip(cell) {
  cell.dispatchEvent(new Event("kv-skip", { bubbles: true })); // the extension stores it
  release(cell);
}

function showEverything(notebook) {
  notebook.dataset.kvReleased = "";
  notebook.querySelectorAll(".kv-held").forEach((notice) => skip(notice.parentElement));
}

export function hold(cell, notebook) {
  if (isHeld(cell) || [cell, notebook].some(({ dataset }) => "kvReleased" in dataset)) return;
  if (!document.getElementById("kv-bets")) document.head.append(make("style", { id: "kv-bets", textContent: STYLE }));
  const notice = cell.appendChild(make("div", { className: "kv-held" }));
  notice.toggleAttribute("data-lm-suppress-shortcuts", true); // or Enter would edit the cell
  notice.append(
    make("span", { className: "kv-when-live", textContent: "The notebook goes on once you have chosen." }),
    make("span", { className: "kv-when-still", textContent: "Run the notebook to place this bet and read on." }),
    make("button", { textContent: "Skip", onclick: () => skip(cell) }),
    make("button", { textContent: "Show everything", onclick: () => showEverything(notebook) }),
  );
}

// The screen's classes say how its bet stands.
function followBet(screen) {
  const cell = screen.matches(".kv-bet") && screen.closest(".jp-Notebook .jp-Cell");
  if (cell) screen.matches(".kv-placed") ? release(cell) : hold(cell, cell.closest(".jp-Notebook"));
}
