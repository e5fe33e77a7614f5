// Shows the app's front page or bar, and keeps the browser's address in step with the kernel's
// place. So Back works, and a reload comes back to the same screen.

const identity = (element) => element?.dataset.do ?? element?.getAttribute("href");

function render({ model, el }) {
  const leaving = new AbortController();
  const on = (target, type, listener) => target.addEventListener(type, listener, { signal: leaving.signal });
  let shown = null;

  const draw = () => {
    const { html, place, language, same_screen: sameScreen } = model.get("view");
    const focused = el.contains(document.activeElement) ? identity(document.activeElement) : null;
    el.innerHTML = html;
    el.classList.remove("kv-waiting");
    document.documentElement.lang = language;
    if (location.search.slice(1) !== place) {
      // The first address holds the token, which a projector should not show.
      history[shown === null || sameScreen ? "replaceState" : "pushState"](null, "", place ? `?${place}` : location.pathname);
    }
    const controls = [...el.querySelectorAll("a:not([tabindex]), button, select")];
    const withIdentity = (wanted) => controls.find((control) => identity(control) === wanted);
    if (sameScreen) {
      withIdentity(focused)?.focus({ preventScroll: true }); // and typing goes on undisturbed
    } else if (shown !== null) {
      // Back on the front page, the focus is on the link that led away from it.
      (withIdentity(place || !shown ? focused : `?${shown}`) ?? controls[0]).focus({ preventScroll: true });
    }
    shown = place;
  };

  const ask = (action, value) => {
    el.classList.toggle("kv-waiting", ["go", "return"].includes(action));
    model.send({ do: action, value });
  };
  on(el, "click", (event) => {
    const control = event.target.closest("a, button");
    if (!control || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (event.detail > 1) return; // the second half of a double click would land on the next page
    control.matches("a") ? ask("go", control.search.slice(1)) : ask(control.dataset.do);
  });
  on(el, "change", ({ target }) => ask(target.dataset.do, target.value));
  on(window, "popstate", () => ask("return", location.search.slice(1)));
  // Voilà ends the kernel when the page is left, so a page kept by the browser would be dead.
  on(window, "pageshow", (event) => event.persisted && location.reload());

  el.classList.add("kv-frame");
  model.on("change:view", draw);
  draw();
  return () => leaving.abort();
}

export default { render };
