// A made-up static game of any size, with the mix of files that a real one has.
import { createCipheriv, createHash } from 'node:crypto';
import { writeFiles } from '../../tests/support/repository.mjs';

/** Bytes that do not compress, and are the same for the same `seed`. */
function noise(seed, size) {
  const key = createHash('sha256').update(seed).digest();
  return createCipheriv('aes-256-ctr', key, Buffer.alloc(16)).update(Buffer.alloc(size));
}

function lines(seed, size, line) {
  const numbers = noise(seed, 4096);
  let text = '';
  for (let n = 0; text.length < size; n += 1) text += line(n, numbers.readUInt16LE((2 * n) % 4094));
  return text;
}

/** Of each 20 files one is a script, three are levels, and the rest are pictures and sounds. */
function asset(n, seed, size) {
  const [kind, name] = [n % 20, `${Math.floor(n / 100)}/${n}`];
  if (kind === 0) {
    const step = (at, by) => `export function step${at}(body) { return body.x > ${by} ? [body.y, ${at}] : null; }\n`;
    return [`scripts/${name}.js`, `import '/main.js';\n${lines(seed, size, step)}`];
  }
  if (kind <= 3) return [`levels/${name}.json`, `[${lines(seed, size, (at, tile) => `{"at":${at},"tile":${tile}},`)}0]`];
  return [kind % 2 ? `sounds/${name}.ogg` : `sprites/${name}.png`, noise(seed, size)];
}

/** Writes `files` files of `bytes` bytes in all. Those of another `edition` have the same names and other bytes. */
export function writeGame(folder, { files, bytes }, edition = 0) {
  writeFiles(folder, {
    'index.html': '<!doctype html><title>Game</title><script type=module src="/main.js"></script>',
    'main.js': `export const edition = ${edition};\n`,
  });
  for (let n = 2; n < files; n += 1) writeFiles(folder, Object.fromEntries([asset(n, `${edition}/${n}`, bytes / files)]));
}

/** Writes a page, and `files` binary files of `bytes` bytes in all, whose names end in `ending`. */
export function writeBinaries(folder, { files, bytes }, ending) {
  writeFiles(folder, { 'index.html': '<!doctype html><title>Game</title>' });
  for (let n = 0; n < files; n += 1) writeFiles(folder, { [`packs/${Math.floor(n / 100)}/${n}${ending}`]: noise(`${n}`, bytes / files) });
}
