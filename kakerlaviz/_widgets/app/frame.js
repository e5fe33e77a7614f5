// Shows the app's front page or bar, and keeps the browser's address in step with the kernel's
// place. So Back works, and a reload comes back to the same screen.

const identity = (element) => element?.dataset.do ?? element?.getAttribute("href") ?? element?.tagName;

function render({ model, el }) {
  const leaving = new AbortController();
  const on = (target, type, listener) => target.addEventListener(type, listener, { signal: leaving.signal });
  let shown = null, shownHtml = null, copied = null, returning = false;

  const putAway = () => el.querySelector(".kv-copied")?.setAttribute("hidden", "");
  const fold = () => (putAway(), el.querySelector("details")?.removeAttribute("open"));
  // Without https, or without permission, there is no clipboard, and the link is shown instead.
  const copy = async () => {
    copied = model.get("view").link;
    const address = new URL(`?${copied}`, location.href).href;
    const note = el.querySelector(".kv-copied"), field = note.querySelector("input");
    const done = field && (await navigator.clipboard?.writeText(address).then(() => true, () => false));
    note.hidden = false;
    note.firstChild.textContent = done ? note.dataset.done : note.dataset.byHand;
    if (field) Object.assign(field, { value: address, hidden: Boolean(done) });
    if (!done) field?.select();
  };

  const draw = () => {
    const { html, place, link, language, same_screen: sameScreen } = model.get("view");
    const focused = el.contains(document.activeElement) ? identity(document.activeElement) : null;
    const unfolded = el.querySelector("details[open]");
    if (!sameScreen || html !== shownHtml) el.innerHTML = shownHtml = html;
    if (unfolded) el.querySelector("details")?.setAttribute("open", "");
    if (link !== copied) putAway();
    el.classList.remove("kv-waiting");
    document.documentElement.lang = language;
    if (location.search.slice(1) !== place) {
      // The first address holds the token, which a projector should not show.
      try {
        history[shown === null || sameScreen || (returning && place !== shown) ? "replaceState" : "pushState"](null, "", place ? `?${place}` : location.pathname);
      } catch {
        // Safari allows only so many changes a minute, and a dragged slider can make more.
      }
    }
    const controls = [...el.querySelectorAll("a, button, select, summary")];
    const withIdentity = (wanted) => controls.find((control) => identity(control) === wanted);
    if (sameScreen) {
      withIdentity(focused)?.focus({ preventScroll: true }); // and typing goes on undisturbed
    } else if (shown !== null) {
      // Back on the front page, the focus is on the link that led away from it.
      const usual = el.querySelector("details[open] summary") ?? el.querySelector("[aria-current]") ?? controls[0];
      const wanted = withIdentity(place || !shown ? focused : `?${shown}`);
      (wanted?.checkVisibility?.() === false ? usual : wanted ?? usual)?.focus({ preventScroll: true });
    }
    if (!sameScreen && shown !== null && place !== shown) {
      el.scrollIntoView(); // a phone has scrolled far down the front page
    }
    returning &&= sameScreen; // a screen may lead on by itself, and that is a new entry
    shown = place;
  };

  const ask = (action, value) => {
    returning = action === "return"; // a new entry would bar the way back
    el.classList.toggle("kv-waiting", ["go", "resume", "return"].includes(action));
    model.send({ do: action, value });
  };
  on(el, "click", (event) => {
    const control = event.target.closest('a[href^="?"], button');
    if (!control || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (event.detail > 1) return; // the second half of a double click would land on the next page
    if (control.dataset.do === "copy") return copy();
    if (!control.matches("a")) return ask(control.dataset.do, control.value);
    fold();
    ask(control.matches(".kv-start") ? "resume" : "go", control.search.slice(1));
  });
  on(document, "pointerdown", ({ target }) => el.querySelector("details")?.contains(target) || fold());
  on(el, "focusout", ({ relatedTarget: next }) => next && !el.querySelector("details")?.contains(next) && fold());
  on(el, "keydown", ({ key }) => key === "Escape" && (el.querySelector("details[open] summary")?.focus(), fold()));
  on(el, "change", ({ target }) => target.matches("select") && ask(target.dataset.do, target.value));
  on(window, "popstate", () => (fold(), ask("return", location.search.slice(1))));
  // Voilà ends the kernel when the page is left, so a page kept by the browser would be dead.
  on(window, "pageshow", (event) => event.persisted && location.reload());

  el.classList.add("kv-frame");
  model.on("change:view", draw);
  draw();
  return () => leaving.abort();
}

export default { render };
