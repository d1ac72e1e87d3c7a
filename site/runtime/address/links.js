// Links to the game inside text, which need the real address once they leave the page.
import { origin } from '../origin.js';
import { attempt } from '../patch.js';
import { movePath } from '../urls.js';

/** @param {string} text */
const literally = (text) => text.replace(/\W/g, '\\$&');

/** @param {Routes} routes */
export function linkMover(routes) {
  const [scheme, host = ''] = origin.split('://');
  const encodedOrigin = encodeURIComponent(origin);

  /** @type {(text: string) => string} */
  function inText(text) {
    if (!host || !text.includes(host)) return text;
    // What stands before the host is matched in order to pass over another scheme, or a longer name.
    const link = new RegExp(`(\\b[a-z]+://|[\\w.@-])?${literally(host)}(?![\\w-]|[.:]\\w)([/?#][^\\s"'<>]*)?`, 'g');
    return text.replace(link, (whole, before = '', rest = '') => {
      if (before ? before !== `${scheme}://` : !rest) return whole;
      const moved = movePath(routes, rest[0] === '/' ? rest : `/${rest}`, true);
      return moved ? before + host + moved : whole;
    });
  }

  /**
   * Moves the links in the query of a URL that leads elsewhere, as a share button's does.
   * @type {(url: string) => string}
   */
  function inOutsideUrl(url) {
    const queryStart = url.indexOf('?');
    if (
      queryStart < 0 ||
      !/^[a-z][\w+.-]*:/i.test(url) ||
      url.startsWith(`${origin}/`) ||
      /^(data|javascript):/.test(url)
    )
      return url;
    const moveEncoded = (/** @type {string} */ value) =>
      attempt(() => encodeURIComponent(inText(decodeURIComponent(value)))) ?? value;
    const query = url.slice(queryStart).replace(new RegExp(`${literally(encodedOrigin)}[^&#+]*`, 'g'), moveEncoded);
    return url.slice(0, queryStart) + inText(query);
  }

  return { inText, inOutsideUrl };
}
