// Keeps a chosen file and its crop beside a form's draft, since a browser empties a file field when a form is refused.
// They are under the form's key, which a refused form and a restored draft both keep. A browser may refuse storage.
const KEPT_FOR = 24 * 60 * 60 * 1000;

const answerTo = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

async function openDatabase() {
  const request = indexedDB.open("uploads");
  request.onupgradeneeded = () => request.result.createObjectStore("uploads");
  const opened = await answerTo(request);
  opened.transaction("uploads", "readwrite").objectStore("uploads").openCursor().onsuccess = ({ target: { result: row } }) => {
    if (row && row.value.at < Date.now() - KEPT_FOR) row.delete();
    row?.continue();
  };
  return opened;
}

const database = openDatabase().catch(() => null);
const withUploads = (work) => database.then((opened) => answerTo(work(opened.transaction("uploads", "readwrite").objectStore("uploads")))).catch(() => null);

export function keptUpload({ form, name }) {
  const place = (part) => [document.body.dataset.reader, form.querySelector("[type=hidden][name=key]")?.value, name, part].join(" ");
  return {
    get: async (part) => (await withUploads((uploads) => uploads.get(place(part))))?.value,
    set: (part, value) => withUploads((uploads) => (value ? uploads.put({ value, at: Date.now() }, place(part)) : uploads.delete(place(part)))),
  };
}
