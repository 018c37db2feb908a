/**
 * Runs in the page. After `breakWrite(n, kind)`, the nth write to IndexedDB or `localStorage` fails:
 * - `once`: that one time;
 * - `refused`: whenever the same file or value is written to the database, as a full quota does;
 * - `crash`: with every write after it.
 * It gives a function that ends the fault, and tells whether the write was reached.
 */
export function installFaults() {
  let fails = () => false;
  const { put, delete: erase } = Object.getOwnPropertyDescriptors(IDBObjectStore.prototype);
  const { setItem, removeItem } = Object.getOwnPropertyDescriptors(Storage.prototype);
  const full = () => new DOMException('full', 'QuotaExceededError');
  /** The transaction goes on, and aborts when the request is answered. */
  function doom(request) {
    const { transaction } = request;
    transaction.commit = () => {};
    request.addEventListener('success', () => transaction.abort());
  }
  IDBObjectStore.prototype.put = function (entry, key) {
    const kind = fails(entry.name);
    if (kind === 'refused') throw full();
    const request = put.value.call(this, entry, key);
    if (kind) doom(request);
    return request;
  };
  IDBObjectStore.prototype.delete = function (range) {
    const request = erase.value.call(this, range);
    if (fails()) doom(request);
    return request;
  };
  for (const { value } of [setItem, removeItem]) {
    Storage.prototype[value.name] = function (...args) {
      if (!fails()) value.apply(this, args);
      else if (value.name === 'setItem') throw full();
    };
  }
  window.breakWrite = (n, kind) => {
    let [count, refused] = [0, undefined];
    fails = (name) => {
      if (++count === n) refused = name;
      return (
        (count === n || (count > n && (kind === 'crash' || (kind === 'refused' && name && name === refused)))) && kind
      );
    };
    return () => {
      fails = () => false;
      return count >= n;
    };
  };
}
