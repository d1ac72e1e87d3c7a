// A script that `document.write` adds blocks the parser, and so all of the page's own scripts.
import { attempt, bound } from '../patch.js';

/**
 * Gives a function that adds such a script and tells whether it could, as it cannot in an XML page.
 * @type {(scope: Scope) => (src: string, marker: string) => boolean}
 */
export function takeScriptWriter({ document, trustedTypes }) {
  const write = bound(document, 'write');
  /** @type {any} */
  let policy;
  return (src, marker) => {
    // Writing to a page that has been parsed would erase it.
    if (document.readyState !== 'loading') return false;
    policy ??= attempt(() => trustedTypes?.createPolicy('perennial-wait', { createHTML: String }));
    const html = `<script ${marker} src="${src}"></script>`;
    try {
      write(policy?.createHTML(html) ?? html);
      return true;
    } catch {
      return false;
    }
  };
}
