// One remembered value. A browser may refuse storage, and the page must work all the same.
export function store(storage, name) {
  let value = null;
  return {
    get() {
      try { return JSON.parse(storage.getItem(name)) ?? value; } catch { return value; }
    },
    set(next) {
      value = next;
      try { next === null ? storage.removeItem(name) : storage.setItem(name, JSON.stringify(next)); } catch { /* kept for this page only */ }
    },
  };
}
