// A frame or a pop-up keeps its window when it leaves the blank page, and with it the patches that its maker put there.
// The bundler puts this ahead of a page's script, so that the globals which it then takes are the browser's own.
{
  const { perennial, document } = /** @type {Scope} */ (globalThis);
  if (perennial?.installed?.document !== document) perennial?.installed?.uninstall();
}
