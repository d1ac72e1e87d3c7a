// Real browsers that can reach this machine and nothing else.
import { execFileSync } from 'node:child_process';
import puppeteer from 'puppeteer-core';

const onPath = (...names) =>
  execFileSync('sh', ['-c', names.map((name) => `command -v ${name}`).join(' || ')], { encoding: 'utf8' }).trim();

/** Processes that each profile would start for an address bar and for pages that never come. They cost more than a small page. */
const IDLE_RENDERERS = 'InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess';

export function launchChromium(args = [], options = {}) {
  return puppeteer.launch({
    ...options,
    executablePath: process.env.PERENNIAL_CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome'),
    args: [
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-quic',
      `--disable-features=${IDLE_RENDERERS}`,
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*, EXCLUDE localhost, EXCLUDE *.local',
      ...args,
    ],
  });
}

export function launchFirefox(options = {}) {
  return puppeteer.launch({
    ...options,
    browser: 'firefox',
    executablePath: onPath('firefox-esr', 'firefox'),
    extraPrefsFirefox: {
      'network.dns.disabled': true,
      'network.connectivity-service.enabled': false,
    },
  });
}

/** Opens `url`. The page's `faults` collects its uncaught errors and failed requests. */
export async function open(context, url, viewport = { width: 800, height: 600 }) {
  const page = await context.newPage();
  page.faults = [];
  const failed = (request, cause) => request.url().endsWith('/favicon.ico') || page.faults.push(`${cause} ${request.url()}`);
  page.on('pageerror', (error) => page.faults.push(`${error?.message}`));
  page.on('requestfailed', (request) => failed(request, request.failure()?.errorText));
  page.on('response', (response) => response.status() >= 400 && failed(response.request(), response.status()));
  await page.setViewport(viewport);
  await page.goto(url);
  return page;
}
