/* exported release, loadFile, compileProgram, serveFile */

/** @type {() => Release} */
const release = () => JSON.parse(document.getElementById("release")?.textContent ?? "");

/**
 * What has been downloaded whole, by name. Nothing is fetched twice, and the copy for offline use starts from here.
 * @type {Map<string, Promise<Blob>>}
 */
const downloaded = new Map();

/**
 * Returns one of the site's files, from within the page if that is the single-file build.
 * @param {string} name
 * @param {(bytes: number) => void} [onBytes] told of each piece that arrives
 * @returns {Promise<Blob>}
 */
async function loadFile(name, onBytes = () => {}) {
  const embedded = document.getElementById(`file:${name}`);
  if (embedded) {
    const text = atob(embedded.textContent ?? "");
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    onBytes(bytes.length);
    return new Blob([bytes]);
  }
  const file = downloaded.get(name) ?? download(name, onBytes, "default");
  downloaded.set(name, file);
  return file.catch((error) => {
    downloaded.delete(name);
    throw error;
  });
}

/**
 * @param {string} name
 * @param {(bytes: number) => void} onBytes
 * @param {RequestCache} cache
 * @returns {Promise<Blob>}
 */
async function download(name, onBytes, cache) {
  const file = release().files[name];
  if (!file) throw new Error(`${name} is not part of the page; use a smaller m, or the command`);
  const counter = new TransformStream({
    transform(piece, next) {
      onBytes(piece.length);
      next.enqueue(piece);
    },
  });
  let status, blob;
  try {
    const response = await fetch(file.address, { cache });
    status = response.status;
    blob = await new Response(response.body?.pipeThrough(counter)).blob();
  } catch (cause) {
    throw new Error(`The download of ${name} failed (${/** @type {Error} */ (cause).message}). Check the network.`, { cause });
  }
  // Some hosts unpack a .gz on the way, and some answer a missing file with their front page.
  if (status === 200 && [file.size, file.unpacked].includes(blob.size)) return blob;
  // The browser may have kept a wrong answer that the host has put right since.
  if (cache === "default") return download(name, onBytes, "reload");
  if (status === 404 || status === 200 && /^\s*</.test(await blob.slice(0, 64).text())) {
    throw new Error(`The host does not have ${file.address}. If the site has been updated, reload the page.`);
  }
  throw new Error(`The download of ${name} ${status === 200 ? "was cut short" : `failed (status ${status})`}.`);
}

/**
 * Downloads and compiles a wasm program. It is gzipped as a file, so that no host has to compress it or know its type.
 * @param {"app" | "canvas"} program
 * @param {(bytes: number) => void} [onBytes]
 * @returns {Promise<WebAssembly.Module>}
 */
async function compileProgram(program, onBytes) {
  const file = await loadFile(`${program}.wasm.gz`, onBytes);
  const gzipped = new Uint8Array(await file.slice(0, 1).arrayBuffer())[0] === 0x1f;
  const stream = gzipped ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/**
 * Fetches, reads or extends a file for the coordinator. In WebKit, a worker that was started from
 * a file on disk can hold a Blob but not read it, so its bytes travel as ArrayBuffers.
 * @param {FileRequest} request
 */
async function serveFile({ replyTo, name, blob, start, end, added }) {
  try {
    if (name) {
      replyTo.postMessage({ blob: await loadFile(name) });
    } else if (blob && !added) {
      const buffer = await blob.slice(start, end).arrayBuffer();
      replyTo.postMessage({ buffer }, [buffer]);
    } else if (added) {
      const part = new Blob([added]);
      structuredClone(null, { transfer: [added.buffer] }); // frees it now
      // Reading waits until the browser has taken the bytes, which would otherwise pile up in the tab.
      await part.slice(0, 1).arrayBuffer();
      replyTo.postMessage({ blob: new Blob(blob ? [blob, part] : [part], { type: "application/octet-stream" }) });
    }
  } catch (error) {
    replyTo.postMessage({ error: /** @type {Error} */ (error).message });
  }
  replyTo.close();
}
