// The worker through which `saves/files.js` writes one private file. It answers with the error, or with null.

/** @param {{ path: string[], bytes: ArrayBuffer }} file */
async function write({ path, bytes }) {
  let folder = await navigator.storage.getDirectory();
  for (const name of path.slice(0, -1)) folder = await folder.getDirectoryHandle(name);
  const handle = /** @type {any} */ (await folder.getFileHandle(path[path.length - 1]));
  const file = await handle.createSyncAccessHandle();
  // Before Safari 16.4 some of these methods give promises.
  try {
    const written = file.write(new Uint8Array(bytes), { at: 0 });
    if (written < bytes.byteLength) throw new DOMException('The file was cut short.', 'QuotaExceededError');
    await file.truncate(written);
    await file.flush();
  } finally {
    await file.close();
  }
}

addEventListener('message', ({ data }) =>
  write(data).then(
    () => postMessage(null),
    ({ name, message }) => postMessage({ name, message }),
  ),
);
