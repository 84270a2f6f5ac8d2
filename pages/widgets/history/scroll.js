// Brings the page back to where "Explain this post" was pressed. `data` counts those presses.
const PATIENCE = 3000; // after the last of the page has come
const place = (window.phraselensScroll ??= { top: 0, presses: null });
const main = () => document.querySelector('[data-testid="stMain"]');

function remember(event) {
  if (event.target.closest('[class*="st-key-explain-"]')) place.top = main().scrollTop;
}

// The page grows as its parts arrive, so keep trying until the visitor takes over.
function restore() {
  const done = new AbortController();
  const stop = () => done.abort();
  for (const kind of ["wheel", "touchstart", "keydown", "pointerdown"]) {
    addEventListener(kind, stop, { signal: done.signal });
  }
  let busy = Date.now();
  const hold = () => {
    if (document.querySelector('[data-test-script-state="running"], [data-testid="stSkeleton"]')) {
      busy = Date.now();
    }
    if (Date.now() - busy > PATIENCE) stop();
    if (done.signal.aborted) return;
    main().scrollTop = place.top;
    requestAnimationFrame(hold);
  };
  hold();
}

export default function ({ data }) {
  if (place.presses !== null && data > place.presses) restore();
  place.presses = data;
  document.addEventListener("click", remember, true);
  return () => document.removeEventListener("click", remember, true);
}
