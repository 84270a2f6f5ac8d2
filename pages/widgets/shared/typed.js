// What only the browser knows: text that is typed and not yet sent, and whether anyone is there.
const kept = (window.phraselens ??= { active: Date.now() });
const [PAUSE, RETRY] = [1200, 10_000];
const inNotes = () => kept.box && kept.key.startsWith("typed-notes");

function send(draft) {
  kept.trigger("typed", { key: kept.key, text: kept.box.value, draft });
  if (!draft) kept.box = null;
  kept.drafted = draft;
}

// Asked before a touch counts, too, so that waking a sleeping laptop still locks. The server may
// be out of reach then, so the page stays hidden, and goes on asking, until it has answered.
function look() {
  const now = Date.now();
  if (kept.drafted && kept.box?.isConnected === false) send(false);
  const app = document.querySelector('[data-testid="stApp"]');
  const connected = app.dataset.testConnectionState === "CONNECTED";
  if (kept.idle && connected && kept.cutOff) kept.trigger("back", true); // it may have restarted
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
  Object.assign(kept, { trigger: setTriggerValue, idle: data.idle, idled: data.idled });

  // Streamlit sends a box's text only when it loses the focus. Notes are sent at each pause too.
  document.oninput = ({ target }) => {
    const key = target.closest("[class*=st-key-typed-]")?.className.match(/st-key-(typed-\S+)/);
    if (!key) return;
    Object.assign(kept, { key: key[1], box: target, visit: data.visit });
    clearTimeout(kept.pause);
    kept.pause = setTimeout(() => {
      kept.pause = null;
      const open = target === document.activeElement || (kept.drafted && target.isConnected);
      if (inNotes() && open) send(target === document.activeElement);
    }, PAUSE);
  };

  // Streamlit drops the text if the page changes in the same moment (a tap on the menu) or first
  // (Back). This hands it over from the next page.
  if (kept.clears !== data.clears) Object.assign(kept, { box: null, clears: data.clears });
  if (kept.box && kept.visit !== data.visit) send(false);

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
