// The page's side of the service worker. The notebooks' pages use it too.

const PATIENCE = 3000; // milliseconds

// Safari clears a site's storage after a week, unless it is persistent. Firefox asks the visitor
// about this, so it waits until they have done something.
for (const type of ["click", "keydown"]) {
  addEventListener(type, () => navigator.storage?.persist?.().catch(() => {}), { capture: true, once: true });
}

// Resolves once downloads are being kept, or it is clear that they will not be.
export async function keepOffline(onNewBuild = () => {}, root = new URL(".", import.meta.url)) {
  try {
    const workers = navigator.serviceWorker, script = `${root}service-worker.js`;
    let controlled = workers.controller?.scriptURL === script;
    const taken = new Promise((resolve) => {
      if (controlled) resolve();
      workers.addEventListener("controllerchange", () => {
        if (controlled) return onNewBuild();
        controlled = true;
        const fetched = performance.getEntriesByType("resource").map((entry) => entry.name);
        workers.controller.postMessage({ keep: [location.href, ...fetched] });
        resolve();
      });
    });
    const registered = workers.register(script, { updateViaCache: "none" }).then((registration) => {
      registration.update().catch(() => {}); // offline
      // Chromium forgets a new worker's wish to take over if the old one was busy just then.
      setInterval(() => registration.waiting?.postMessage({ takeOver: true }), PATIENCE);
      if (!controlled) registration.active?.postMessage({ keep: [] }); // a forced reload went round it
      return taken;
    });
    await Promise.race([taken, registered, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  } catch {} // without https, or without storage, the site works online only
}
