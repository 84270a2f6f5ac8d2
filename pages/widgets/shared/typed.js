// What only the browser knows: text that is typed and not yet sent, and whether anyone is there.
const kept = (window.phraselens ??= { active: Date.now() });
const [PAUSE, RETRY] = [1200, 10_000];
const inNotes = () => kept.box && kept.key.startsWith("typed-notes");

// A box is let go only once the server says that it has its last text.
function send(draft) {
  const receipt = draft ? null : Date.now();
  kept.trigger("typed", { key: kept.key, text: kept.box.value, draft, receipt });
  Object.assign(kept, { drafted: draft, receipt, typedAt: kept.visit });
}

// Asked before a touch counts, too, so that waking a sleeping laptop still locks. The server may
// be out of reach then, so the page stays hidden, and goes on asking, until it has answered.
function look() {
  const now = Date.now();
  if (kept.drafted && kept.box?.isConnected === false) send(false);
  const app = document.querySelector('[data-testid="stApp"]');
  const connected = app.dataset.testConnectionState === "CONNECTED";
  if (connected && kept.cutOff) kept.trigger("back", true); // its session may have ended meanwhile
  if (connected && kept.cutOff && (kept.drafted || kept.receipt)) send(kept.drafted);
  kept.cutOff = !connected;
  kept.overdue ||= Boolean(kept.idle) && now - kept.active > 1000 * kept.idle;
  if (kept.overdue) {
    document.querySelector('[data-testid="stMain"]').style.visibility = "hidden";
    if (connected && !(now - kept.reported < RETRY)) {
      kept.reported = now;
      kept.trigger("idle", true);
    }
  }
}

if (!kept.clock) {
  kept.clock = setInterval(look, 1000);
  // A tab that sleeps or loses its network says nothing, so the server keeps its work.
  addEventListener("pagehide", () => kept.load && navigator.sendBeacon(`closed?load=${kept.load}`));
  const touched = () => (look(), (kept.active = Date.now()));
  for (const type of ["pointerdown", "pointermove", "keydown", "wheel"]) {
    addEventListener(type, touched, { capture: true, passive: true });
  }
}

export default function ({ data, setTriggerValue }) {
  if (kept.overdue && (!data.idle || data.idled !== kept.idled)) {
    Object.assign(kept, { overdue: false, active: Date.now() });
    document.querySelector('[data-testid="stMain"]').style.visibility = "";
  }
  const { idle, idled, load, emptied, visit } = data;
  if (kept.emptied !== emptied || kept.receipt === data.receipt) {
    Object.assign(kept, { box: null, drafted: false, receipt: null });
  }
  Object.assign(kept, { trigger: setTriggerValue, idle, idled, load, emptied, visit });

  // Each message redraws the page, so none is sent for a draft that the server has settled.
  if (kept.box !== document.activeElement) kept.drafted &&= data.drafts.includes(kept.key);

  // Streamlit sends a box's text only when it loses the focus. Notes are sent at each pause too.
  document.oninput = ({ target }) => {
    const key = target.closest("[class*=st-key-typed-]")?.className.match(/st-key-(typed-\S+)/);
    if (!key) return;
    Object.assign(kept, { key: key[1], box: target, typedAt: visit, receipt: null });
    clearTimeout(kept.pause);
    kept.pause = setTimeout(() => {
      kept.pause = null;
      const open = target === document.activeElement || (kept.drafted && target.isConnected);
      if (inNotes() && open) send(target === document.activeElement);
    }, PAUSE);
  };

  // Streamlit drops the text if the page changes in the same moment (a tap on the menu) or first
  // (Back), or if the session ends. This hands it over from the next page or session.
  if (kept.box && kept.typedAt !== visit) send(false);

  // By this a reloaded tab finds its work again. A closed tab loses what is in no caseload, so the
  // browser asks first, unless the page just has.
  if (data.desk) sessionStorage.phraselensDesk = data.desk;
  document.onclick = ({ target }) => {
    kept.asked = Boolean(target.closest(".st-key-clear-anyway"));
  };
  window.onbeforeunload = (event) => {
    if ((data.work || (kept.pause && inNotes())) && !kept.asked) event.preventDefault();
  };
}
