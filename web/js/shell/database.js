const PATIENCE_MS = 10_000; // Safari has been known never to answer

// Each of ours in IndexedDB has one store.
export function openDatabase(name, store) {
  return new Promise((opened, failed) => {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => request.result.createObjectStore(store);
    request.onsuccess = () => opened(request.result);
    request.onerror = failed;
    setTimeout(failed, PATIENCE_MS);
  });
}
