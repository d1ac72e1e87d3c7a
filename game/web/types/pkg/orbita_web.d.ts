// What `main.js` and `host.js` use of the bindings that wasm-bindgen writes during a build.

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function initSync(options: { module: WebAssembly.Module }): unknown;

/** Takes over the page and shows the start card. */
export function start(worker: Worker): void;

/** A hosted room. Times are in seconds. */
export class Host {
  handle(now: number, order: Uint8Array): void;
  advance(now: number): Uint8Array<ArrayBuffer>;
  wait(now: number): number;
}
