// The app's folder in localStorage: an entry for each file, so that a tab only writes what it changed.

// A file is { text, time }. `onRefused` is called whenever the browser will not store one.
export function openStorage(sitePath, onRefused) {
  const prefix = `kakerlaviz:${sitePath}:`, files = {};
  const attempt = (action) => {
    try {
      action();
      return true;
    } catch {
      onRefused();
      return false;
    }
  };
  const take = (key, value) => {
    if (!key?.startsWith(prefix)) return;
    const name = key.slice(prefix.length);
    try {
      const { text, time } = JSON.parse(value);
      if (typeof text === "string") return [name, (files[name] = { text, time })];
    } catch {} // removed or damaged, which means a fresh start for that one thing
  };
  const unstored = new Set();
  const write = (name, file) => {
    file ? (files[name] = file) : delete files[name];
    const store = () => (file ? localStorage.setItem(prefix + name, JSON.stringify(file)) : localStorage.removeItem(prefix + name));
    attempt(store) ? unstored.delete(name) : unstored.add(name);
  };

  attempt(() => {
    Object.entries(localStorage).forEach(([key, value]) => take(key, value));
    localStorage.setItem(prefix, "");
    localStorage.removeItem(prefix);
  });
  Object.entries(history.state?.unstored ?? {}).forEach(([name, file]) => write(name, file));
  history.replaceState(null, "");
  let hearOtherTabs;
  addEventListener("storage", ({ key, newValue }) => {
    const taken = take(key, newValue);
    if (taken) hearOtherTabs?.(...taken);
  });
  return {
    files,
    write,
    onChange: (listener) => (hearOtherTabs = listener),
    // Before a reload that we offer ourselves, so that it loses nothing even without storage.
    carryOver: () => history.replaceState({ unstored: Object.fromEntries([...unstored].map((name) => [name, files[name]])) }, ""),
  };
}
