// What `main.js` uses of the bindings that wasm-bindgen writes during a build.

/** Downloads and instantiates the wasm module. */
export default function init(): Promise<unknown>;

/** Takes over the page and shows the start card. */
export function start(): void;
