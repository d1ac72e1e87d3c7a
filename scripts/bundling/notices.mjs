// The licences of the libraries in a bundle go inside it, so that a site needs no notice of its own.
import fs from 'node:fs';
import path from 'node:path';

/** @param {string[]} files A bundle's inputs, as paths from `root`. */
export function noticesFor(files, root) {
  const packages = new Set(files.flatMap((file) => /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []));
  const notice = (name) => {
    const licence = fs.readFileSync(path.join(root, 'node_modules', name, 'LICENSE'), 'utf8');
    return `\n/* ${name}: ${licence.replace(/\s+/g, ' ').replace(/[“”]/g, '"').replace(/[^ -~]/g, '').trim()} */`;
  };
  return [...packages].sort().map(notice).join('');
}
