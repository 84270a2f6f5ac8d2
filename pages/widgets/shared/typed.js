// Streamlit sends a box's text when the box loses the focus, and drops it if the page changes in
// the same moment (a tap on the menu) or first (Back). This hands it over from the next page.
const kept = (window.phraselens ??= {});

export default function ({ data, setTriggerValue }) {
  document.oninput = ({ target }) => {
    const key = target.closest("[class*=st-key-typed-]")?.className.match(/st-key-(typed-\S+)/);
    if (key) Object.assign(kept, { key: key[1], box: target, visit: data.visit });
  };
  if (kept.clears !== data.clears) Object.assign(kept, { box: null, clears: data.clears });
  if (kept.box && kept.visit !== data.visit) {
    setTriggerValue("left", { key: kept.key, text: kept.box.value });
    kept.box = null;
  }

  // By this a reloaded tab finds its work again. A closed tab loses it, so the browser asks first,
  // unless the page just has.
  if (data.desk) sessionStorage.phraselensDesk = data.desk;
  document.onclick = ({ target }) => {
    kept.asked = Boolean(target.closest(".st-key-clear-anyway"));
  };
  window.onbeforeunload = (event) => {
    const typing = kept.box?.value && kept.key.startsWith("typed-notes");
    if ((data.work || typing) && !kept.asked) event.preventDefault();
  };
}
