// Keeps every file that was visited. The builder puts FILES above this: each file's SHA-256, cut short.
// A new build is therefore a new worker, which renews the kept files before it takes over.

{
  const root = registration.scope, open = () => caches.open(`kakerlaviz:${root}`);
  const keyOf = (file) => `${root}${file}?${FILES[file]}`;

  const fileAt = (url) => {
    const path = url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
    const file = path.startsWith(root) && path.slice(root.length).replaceAll("%40", "@");
    return Object.hasOwn(FILES, file) ? file : null;
  };

  // Only what is right is kept: a host may still serve the build before, and a hotel its login page.
  const keep = async (file, response) => {
    const content = await response.arrayBuffer(), type = response.headers.get("content-type") ?? "";
    const hash = [...new Uint8Array(await crypto.subtle.digest("SHA-256", content))];
    const same = hash.map((byte) => byte.toString(16).padStart(2, "0")).join("").startsWith(FILES[file]);
    // Some hosts add to HTML, so there it is enough that the page names us or Jupyter.
    const ours = same || (file.endsWith(".html") && /kakerlaviz|jupyter/.test(new TextDecoder().decode(content)));
    if (!response.ok || !ours) throw new Error(`${file} is not of this build.`);
    await (await open()).put(keyOf(file), new Response(content, { headers: { "content-type": type } }));
  };
  const kept = async (file) => (await open()).match(keyOf(file));
  const download = (file) => fetch(root + file, { cache: "no-cache" });
  const keepAll = (urls) => Promise.all([...new Set(urls.map(fileAt))].map(async (file) => {
    if (file && !(await kept(file))) await keep(file, await download(file));
  }));

  addEventListener("install", (event) => event.waitUntil((async () => {
    const visited = await (await open()).keys();
    await keepAll(visited.map((request) => request.url));
    await skipWaiting();
  })()));

  addEventListener("activate", (event) => event.waitUntil((async () => {
    const cache = await open();
    for (const request of await cache.keys()) {
      if (request.url !== keyOf(fileAt(request.url))) await cache.delete(request);
    }
    await clients.claim();
  })()));

  addEventListener("message", (event) => {
    if (event.data?.takeOver) skipWaiting();
    if (event.data?.keep) event.waitUntil(Promise.all([clients.claim(), keepAll(event.data.keep)]));
  });

  addEventListener("fetch", (event) => {
    const file = event.request.method === "GET" && fileAt(event.request.url);
    if (!file) return;
    event.respondWith((async () => {
      const copy = await kept(file).catch(() => null);
      if (copy) return copy;
      const response = await download(file);
      event.waitUntil(keep(file, response.clone()).catch(() => {}));
      // A page may not be answered with the end of a redirect.
      return response.redirected ? new Response(response.body, response) : response;
    })());
  });
}
