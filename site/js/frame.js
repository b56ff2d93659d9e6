/* exported hasWebGL2, mountCanvas */

/** @returns {boolean} */
function hasWebGL2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}

/**
 * Puts Ebitengine in a frame of its own, since it takes over its document.
 * @param {HTMLElement} holder
 * @param {HTMLScriptElement} script this script, which the frame runs too
 * @param {WebAssembly.Module} module
 * @param {CanvasEvents} events
 */
function mountCanvas(holder, script, module, events) {
  let crashes = 0;
  const mount = () => {
    const frame = /** @type {CanvasFrame} */ (document.createElement("iframe"));
    frame.title = "The plots";
    frame.inert = true;
    frame.tabIndex = -1;
    frame.simbiasCanvas = {
      module,
      connected(port) {
        delete holder.dataset.drawn;
        events.connected(port);
      },
      drawn(figures) {
        if (figures === 0 || holder.dataset.drawn) return;
        holder.dataset.drawn = "true";
        events.drawn();
      },
      crashed() {
        if (++crashes <= 3) return void setTimeout(mount, 300);
        frame.remove();
        delete holder.dataset.drawn;
        events.failed({ message: "The canvas keeps failing.", retriable: true });
      },
    };
    frame.srcdoc = `<!doctype html><html lang="en"><title>The plots</title><body>${script.outerHTML}`;
    holder.replaceChildren(frame);
    // Ebitengine reads the pixel ratio once, so another screen or zoom needs a new frame.
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => frame.isConnected && mount(), { once: true });
  };
  mount();
}
