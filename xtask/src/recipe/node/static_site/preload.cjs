// Node.js runs this before each program of a SvelteKit build. Only the one that reads the settings needs the hook.
const { register } = require('node:module');
const { pathToFileURL } = require('node:url');

if (/vite|svelte-kit/.test(process.argv[1] ?? '')) register('./sveltekit.mjs', pathToFileURL(__filename));
