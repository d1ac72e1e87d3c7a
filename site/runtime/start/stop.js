// A page in place of a game that must not start.

const XHTML = 'http://www.w3.org/1999/xhtml';

/** @typedef {{ text: string, press: () => void }} Button */

/**
 * Chromium never draws a page whose parser is stopped before its body, so the parser is brought to its end instead.
 * @type {(reason: string, buttons?: Button[]) => void}
 */
export function stopPage(reason, buttons = []) {
  try {
    if (document.currentScript) {
      // All that follows is then text.
      document.write('<plaintext hidden>');
      document.addEventListener('DOMContentLoaded', () => show(reason, buttons));
      return;
    }
    document.open();
    document.close();
  } catch {
    // An XML page allows neither, nor does a policy of trusted types.
    stop();
  }
  show(reason, buttons);
}

/** @type {(reason: string, buttons: Button[]) => void} */
function show(reason, buttons) {
  const [body, message] = ['body', 'p'].map((tag) => document.createElementNS(XHTML, tag));
  body.style.cssText = 'max-width:32rem;margin:2rem auto;padding:0 1rem;font:18px/1.4 system-ui,sans-serif';
  message.textContent = `This version was not started, because ${reason}`;
  body.append(message);
  for (const { text, press } of buttons) {
    const button = Object.assign(document.createElementNS(XHTML, 'button'), { textContent: text, onclick: press });
    button.style.cssText = 'margin:0 0.5rem 0.5rem 0;padding:0.6rem 1rem;font:inherit';
    body.append(button);
  }
  const viewport = Object.assign(document.createElementNS(XHTML, 'meta'), {
    name: 'viewport',
    content: 'width=device-width',
  });
  document.documentElement.replaceChildren(viewport, body);
}
