// One script serves the page, its workers and the canvas's frame. It is Go's
// wasm_exec.js and the files of this folder, joined with this one last.

/**
 * Runs a compiled Go program in this global scope.
 * @param {WebAssembly.Module} module
 * @param {string} role the program's first argument
 * @param {unknown} host what the program finds as simbiasHost
 * @returns {Promise<void>} settles only if the program ends, which it never should
 */
async function runGo(module, role, host) {
  Object.assign(globalThis, { simbiasHost: host });
  const go = new Go();
  go.argv = [role];
  await go.run(await WebAssembly.instantiate(module, go.importObject));
}

/** Waits for a role and a port, and tells the page if the program dies. */
function startWorker() {
  self.onmessage = ({ data: { module, role, port, lock } }) => {
    const died = () => self.postMessage("died");
    // A worker that is killed sends no word, but it lets go of its locks.
    navigator.locks?.request(lock, () => new Promise(() => self.postMessage("locked"))).catch(() => {});
    runGo(module, role, port).then(died, died);
  };
}

/**
 * Starts Ebitengine in the frame.
 * @param {CanvasLink} link
 */
function startCanvas(link) {
  // Ebitengine asks at every frame, which throws on a host whose Permissions-Policy forbids gamepads.
  navigator.getGamepads = () => [];
  // Ebitengine asks for every frame for ever. Holding its request back lets an idle page sleep.
  const requestFrame = window.requestAnimationFrame.bind(window);
  /** @type {FrameRequestCallback | null} */
  let held = null;
  let awake = true;
  window.requestAnimationFrame = (callback) => {
    if (awake) return requestFrame(callback);
    held = callback;
    return 0;
  };
  /** @param {boolean} on */
  const setAwake = (on) => {
    awake = on;
    if (awake && held) requestFrame(held);
    if (awake) held = null;
  };
  const { port1, port2 } = new MessageChannel();
  link.connected(port2);
  runGo(link.module, "canvas", { port: port1, setAwake, drawn: link.drawn }).then(link.crashed, link.crashed);
}

if (typeof document === "undefined") {
  startWorker();
} else {
  const link = /** @type {CanvasFrame | null} */ (window.frameElement)?.simbiasCanvas;
  if (link) startCanvas(link);
  else startPage(/** @type {HTMLScriptElement} */ (document.currentScript));
}
