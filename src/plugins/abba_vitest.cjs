// What abba preloads into every process of `vitest bench`. It sets the length of each benchmark, keeps the user's saved
// results as they are, and under --rev refuses packages that lead back to the user's checkout.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { createRequire, syncBuiltinESMExports } = require('node:module');
const { pathToFileURL } = require('node:url');

const milliseconds = Number(process.env.ABBA_MILLISECONDS);

/** @param {string} file @param {string} folder */
function isWithin(file, folder) {
  return (file + path.sep).startsWith(fs.realpathSync(folder) + path.sep);
}

/** @param {string} folder */
function refuseLinksToCheckout(folder) {
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    const entry = path.join(folder, name);
    if (name.startsWith('@')) refuseLinksToCheckout(entry);
    const real = fs.existsSync(entry) ? fs.realpathSync(entry) : entry;
    const isUsersCode = isWithin(real, process.env.ABBA_CHECKOUT) && !isWithin(real, process.env.ABBA_COPY);
    if (isUsersCode && !real.split(path.sep).includes('node_modules')) {
      console.error(`abba: the package '${name}' leads to ${real}, which is the same for every revision. ` +
        "Give each its own packages, as with --build 'npm ci'");
      process.exit(1);
    }
  }
}

// From version 5, a benchmark can save its result as the baseline for later runs.
function keepSavedResults() {
  const writeFile = fs.promises.writeFile;
  /** @param {unknown} data */
  const isSavedResult = (data) => typeof data === 'string' && /^\{\n {2}"latency": \{/.test(data);
  fs.promises.writeFile = async (file, data, ...rest) => (isSavedResult(data) ? undefined : writeFile(file, data, ...rest));
  syncBuiltinESMExports();
}

// Vitest's own process finds its copy of tinybench, and its workers inherit the answer.
/** @param {string} program */
function prepareVitest(program) {
  const folders = createRequire(program).resolve.paths('tinybench');
  const found = folders.map((folder) => path.join(folder, 'tinybench/dist/index.js')).find(fs.existsSync);
  if (found) process.env.ABBA_TINYBENCH = fs.realpathSync(found);
  keepSavedResults();
  if (process.env.ABBA_CHECKOUT) {
    refuseLinksToCheckout(path.resolve('node_modules'));
    refuseLinksToCheckout(path.join(process.env.ABBA_COPY, 'node_modules'));
  }
}

/** @typedef {{time: number, iterations: number, warmupTime: number, warmupIterations: number}} Lengths */

// While a process is young, Node is still compiling Vitest's own code. So its first benchmark keeps its whole warm-up.
/** @type {Lengths | undefined} */
let firstBench;

// A benchmark that asks for no time wants its exact number of iterations.
/** @param {Lengths | undefined} bench */
function setLength(bench) {
  if (!bench || bench.time === 0) return;
  bench.time = milliseconds;
  bench.iterations = 1;
  firstBench ??= bench;
  if (bench !== firstBench) bench.warmupTime = Math.min(bench.warmupTime, milliseconds);
  bench.warmupIterations = Math.min(bench.warmupIterations, 1);
}

/** @param {Record<string, Function>} prototype @param {string} method @param {(object: any) => void} action */
function runFirst(prototype, method, action) {
  const original = prototype[method];
  prototype[method] = function (/** @type {unknown[]} */ ...values) {
    action(this);
    return original.apply(this, values);
  };
}

// Up to version 4, Vitest runs each task by itself. From version 5 it runs their bench.
/** @param {{Bench: Function, Task: Function}} tinybench */
function patchTinybench({ Bench, Task }) {
  runFirst(Bench.prototype, 'run', setLength);
  runFirst(Task.prototype, 'warmup', (task) => setLength(task.bench));
}

const program = fs.existsSync(process.argv[1] ?? '') ? fs.realpathSync(process.argv[1]) : '';
if (path.basename(program) === 'vitest.mjs') prepareVitest(program);
if (process.env.ABBA_TINYBENCH) import(pathToFileURL(process.env.ABBA_TINYBENCH).href).then(patchTinybench);
