// Saves a file that came over the page's own connection, once, and says so.
const saved = (window.phraselensSaved ??= new Set());

export default function ({ data, setTriggerValue }) {
  if (saved.has(data.id)) return;
  saved.add(data.id);
  const text = atob(data.content);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: data.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // a browser may first ask where to save it
  setTriggerValue("saved", data.id);
}
