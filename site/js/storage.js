/* exported editCheckpoints */

/**
 * Runs one transaction on the stored checkpoints, so that two tabs never undo each other.
 * @param {(edit: { records: object[], drop: string[], write: object[] }) => void} decide is given the records, newest first, and fills in the rest
 * @param {Blob | ArrayBuffer | null} contents of the record that is written, if any
 * @returns {Promise<null>}
 */
async function editCheckpoints(decide, contents) {
  /** @type {(request: IDBRequest) => Promise<any>} */
  const result = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
  const opening = indexedDB.open("simbias", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("checkpoints", { keyPath: "key" });
  const transaction = /** @type {IDBDatabase} */ (await result(opening)).transaction("checkpoints", "readwrite");
  transaction.db.close(); // once the transaction is over
  const store = transaction.objectStore("checkpoints");
  const stored = /** @type {{ time: number, blob: Blob | ArrayBuffer }[]} */ (await result(store.getAll())).sort((a, b) => b.time - a.time);
  const records = stored.map((record) => ({ seconds: 0, ...record, blob: record.blob instanceof Blob ? record.blob : new Blob([record.blob]) }));
  const edit = { records, drop: [], write: /** @type {object[]} */ ([]) };
  decide(edit);
  try {
    for (const key of edit.drop) store.delete(key);
    for (const record of edit.write) store.put({ ...record, blob: contents, time: Date.now() });
    return await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: () => resolve(null), onabort: () => reject(transaction.error) }));
  } catch (error) {
    // A Blob stays out of the tab's memory, but Safari's private mode refuses to store one.
    if (!(contents instanceof Blob) || /** @type {Error | null} */ (error)?.name === "QuotaExceededError") throw error;
    return editCheckpoints(decide, await contents.arrayBuffer());
  }
}
