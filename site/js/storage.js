/* exported editCheckpoints */

/**
 * Runs one transaction on the stored checkpoints, so that two tabs never undo each other.
 * @param {(edit: { records: object[], drop: string[], write: object[] }) => void} decide is given the records, newest first, and fills in the rest
 * @returns {Promise<null>}
 */
async function editCheckpoints(decide) {
  /** @type {(request: IDBRequest) => Promise<any>} */
  const result = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
  const opening = indexedDB.open("simbias", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("checkpoints", { keyPath: "key" });
  const transaction = /** @type {IDBDatabase} */ (await result(opening)).transaction("checkpoints", "readwrite");
  transaction.db.close(); // once the transaction is over
  const store = transaction.objectStore("checkpoints");
  const records = /** @type {{ time: number }[]} */ (await result(store.getAll())).sort((a, b) => b.time - a.time);
  const edit = { records: records.map((record) => ({ seconds: 0, ...record })), drop: [], write: /** @type {object[]} */ ([]) };
  decide(edit);
  for (const key of edit.drop) store.delete(key);
  for (const record of edit.write) store.put({ ...record, time: Date.now() });
  return new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: () => resolve(null), onabort: () => reject(transaction.error) }));
}
