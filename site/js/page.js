/* exported startPage */

/** @returns {string} what the browser lacks, if anything */
function missingFeature() {
  if (typeof WebAssembly === "undefined") return "WebAssembly";
  // A module whose one function takes a 128-bit vector.
  const vectorModule = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0]);
  if (release().simd && !WebAssembly.validate(vectorModule)) return "WebAssembly SIMD";
  return typeof DecompressionStream === "undefined" ? "DecompressionStream" : "";
}

/**
 * Starts a worker in a role.
 * @param {string} address of a copy of this script
 * @param {WebAssembly.Module} module
 * @param {string} role
 * @param {MessagePort} port
 * @param {(id: number) => void} onDeath called, perhaps more than once, when the worker has ended for any reason
 * @param {number} id
 * @returns {Worker}
 */
function spawnWorker(address, module, role, port, onDeath, id) {
  const worker = new Worker(address, { name: role });
  const lock = `simbias-${Math.random()}`;
  worker.onmessage = ({ data }) => (data === "locked" ? navigator.locks.request(lock, () => onDeath(id)) : onDeath(id));
  worker.onerror = (event) => {
    event.preventDefault();
    onDeath(id);
  };
  worker.postMessage({ module, role, port, lock }, [port]);
  return worker;
}

/**
 * @param {string} text
 * @param {boolean} retriable
 */
function showFailure(text, retriable) {
  document.body.dataset.state = "error";
  document.body.classList.remove("ready");
  /** @type {HTMLElement} */ (document.getElementById("loading-text")).textContent = text;
  /** @type {HTMLElement} */ (document.getElementById("loading-bar")).hidden = true;
  const retry = /** @type {HTMLElement} */ (document.getElementById("loading-retry"));
  retry.hidden = !retriable;
  retry.onclick = () => location.reload();
}

/** @param {HTMLScriptElement} script */
async function startPage(script) {
  /** @type {PromiseWithResolvers<ResultSource>["resolve"]} */
  let serveResults = () => {};
  /** @type {Promise<ResultSource>} */
  const results = new Promise((resolve) => (serveResults = resolve));
  const result = async () => {
    const ask = await results;
    return new Promise((resolve, reject) => ask((text, error) => (text ? resolve(JSON.parse(text)) : reject(new Error(error)))));
  };
  Object.assign(window, { simbias: { result } });

  const missing = missingFeature();
  if (missing) {
    return showFailure(`This browser lacks ${missing}, which simbias needs. Chrome 117, Firefox 121, Safari 16.4 and later have it.`, false);
  }
  const bar = /** @type {HTMLProgressElement} */ (document.getElementById("loading-bar"));
  bar.max = release().files["app.wasm.gz"].size;
  /** @type {Promise<WebAssembly.Module> | null} */
  let canvasModule = null;

  /** @type {(holder: HTMLElement, events: CanvasEvents) => void} */
  const mount = (holder, events) => {
    if (!canvasModule && !hasWebGL2()) return void setTimeout(() => events.failed({ message: "This browser offers no WebGL 2.", retriable: false }));
    canvasModule ??= compileProgram("canvas");
    canvasModule.then(
      (module) => mountCanvas(holder, script, module, events),
      (error) => {
        canvasModule = null;
        events.failed({ message: error.message, retriable: true });
      },
    );
  };

  try {
    const module = await compileProgram("app", (bytes) => void (bar.value += bytes));
    const address = URL.createObjectURL(new Blob([script.text], { type: "text/javascript" }));
    await runGo(module, "page", {
      serveFile,
      editCheckpoints,
      mountCanvas: mount,
      /** @type {(role: string, port: MessagePort, onDeath: (id: number) => void, id: number) => Worker} */
      spawn: (role, port, onDeath, id) => spawnWorker(address, module, role, port, onDeath, id),
      ready: serveResults,
      async keepOffline() {
        await canvasModule?.catch(() => {}); // what is on screen comes first
        keepOffline((name) => name !== "canvas.wasm.gz" || canvasModule !== null);
      },
    });
    showFailure("The page stopped unexpectedly. A reload offers to resume a long run.", true);
  } catch (error) {
    showFailure(/** @type {Error} */ (error).message, true);
  }
}
