#!/usr/bin/env node
// Runs the program from the package for this platform, as if it had been started itself.
import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';

/** @type {NodeJS.Signals[]} */
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const isWindows = process.platform === 'win32';
// Windows on Arm runs the Intel program.
const ownPackage = `perennial-games-${process.platform}-${isWindows ? 'x64' : process.arch}`;

/** What Windows exits with in place of a program that it cannot load (NTSTATUS values). */
const LOAD_FAILURES = new Map([
  [0xc0000135, 'a DLL that it needs is missing'],
  [0xc0000139, 'a DLL of this Windows lacks a function that it needs'],
  [0xc000007b, 'it or a DLL is damaged, or is for another processor'],
  [0xc0000142, 'a DLL that it needs failed to start'],
]);
const REINSTALL = `install perennial-games again with its optional packages, and not from a lockfile that lacks them;
        on a system with no package, such as Alpine, build it with cargo`;
const ON_WINDOWS = 'it needs Windows 10 or later; install perennial-games again, and see that no virus scanner holds it back';

/** @type {(cause: string, help: string) => never} */
function fail(cause, help) {
  console.error(`error: ${cause}\n  help: ${help}`);
  process.exit(1);
}

/** @type {(cause: string) => never} */
function cannotStart(cause) {
  return fail(`${ownPackage} does not run here: ${cause}`, isWindows ? ON_WINDOWS : REINSTALL);
}

function findProgram() {
  try {
    return createRequire(import.meta.url).resolve(`${ownPackage}/perennial${isWindows ? '.exe' : ''}`);
  } catch {
    return fail(`the package ${ownPackage}, which holds Perennial for this machine, is not installed`, REINSTALL);
  }
}

function start() {
  try {
    return spawn(findProgram(), process.argv.slice(2), { stdio: 'inherit' });
  } catch (error) {
    // Only a few causes come as an event.
    return cannotStart(/** @type {Error} */ (error).message);
  }
}

const child = start();
// A Windows console tells the child itself, and `kill` there would give it no time to tidy up.
for (const signal of SIGNALS) process.on(signal, () => isWindows || child.kill(signal));
child.on('error', (error) => cannotStart(error.message));
child.on('exit', (code, signal) => {
  const failure = LOAD_FAILURES.get(code ?? 0);
  if (failure) cannotStart(failure);
  process.exitCode = code ?? 1;
  if (!signal) return;
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
