// What this browser keeps that is too large for memory.js: drafts, and on a site of plain files, games.
// It works in a worker too. Each function fails where storage is forbidden or full.

/** @typedef {{at: number} & Record<string, any>} Kept `at` is when it last changed, as Date.now() */

const STORE = "kept";

/** @type {IDBDatabase | undefined} */
let database;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("playfield", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onclose = request.result.onversionchange = () => {
        request.result.close();
        database = undefined;
      };
      resolve(request.result);
    };
  });
}

/**
 * Makes some requests as one transaction. Once the database is open they are committed before this returns to the
 * event loop, so that a write outlives a page that closes at once.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest[]} ask
 * @returns {Promise<any[]>} their results
 */
async function transact(mode, ask) {
  database ??= await open();
  const transaction = database.transaction(STORE, mode);
  const requests = ask(transaction.objectStore(STORE));
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(requests.map(({ result }) => result));
    transaction.onabort = () => reject(transaction.error);
  });
}

export const vault = {
  /** @type {(key: string) => Promise<Kept | undefined>} */
  get: async (key) => (await transact("readonly", (store) => [store.get(key)]))[0],
  /** @type {(key: string, value: Kept) => Promise<unknown>} */
  put: (key, value) => transact("readwrite", (store) => [store.put(value, key)]),
  /** Keeps all of them or none. @type {(entries: [string, Kept][]) => Promise<unknown>} */
  putAll: (entries) => transact("readwrite", (store) => entries.map(([key, value]) => store.put(value, key))),
  /** @type {(key: string) => Promise<unknown>} */
  remove: (key) => transact("readwrite", (store) => [store.delete(key)]),
  /** All whose keys begin with a prefix. @type {(prefix: string) => Promise<[string, Kept][]>} */
  async entries(prefix) {
    const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    const [keys, values] = await transact("readonly", (store) => [store.getAllKeys(range), store.getAll(range)]);
    return keys.map((/** @type {string} */ key, /** @type {number} */ i) => [key, values[i]]);
  },
};
