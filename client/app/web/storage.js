// Keeps the game's home folder in IndexedDB: the player's key, settings, bests and cached courses.
// Each file is stored by itself when it is written, so two tabs do not undo each other's saves.
/* exported openStorage */
"use strict";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Reads what is stored. The result puts those files in the game's file system, and from then on
 * stores each change.
 * @param {() => void} onFailure called when a change could not be stored
 * @returns {Promise<(fs: FileSystemCalls) => void>}
 */
async function openStorage(onFailure) {
  const home = "/home/player/";
  const opening = indexedDB.open("hawser", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await resultOf(opening);
  const stored = database.transaction("files").objectStore("files");
  const [paths, contents] = await Promise.all([
    resultOf(stored.getAllKeys()),
    resultOf(stored.getAll()),
  ]);

  /** @param {(files: IDBObjectStore) => void} act */
  function change(act) {
    try {
      const transaction = database.transaction("files", "readwrite");
      transaction.onabort = onFailure;
      act(transaction.objectStore("files"));
      transaction.commit();
    } catch {
      onFailure();
    }
  }

  return (fs) => {
    paths.map(String).forEach((path, index) => {
      fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      fs.writeFile(path, contents[index]);
    });
    // The game writes every file as a draft, which it then renames.
    const { rename, unlink } = fs;
    fs.rename = (from, to) => {
      rename(from, to);
      if (to.startsWith(home)) change((files) => files.put(fs.readFile(to), to));
    };
    fs.unlink = (path) => {
      unlink(path);
      if (path.startsWith(home)) change((files) => files.delete(path));
    };
  };
}
