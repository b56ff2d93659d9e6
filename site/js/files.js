/* exported loadFile, compileProgram */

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
  if (BUILD.singleFile) throw new Error(`${name} is not in the single-file page; use a smaller m, the full site or the command`);
  try {
    const response = await fetch(`${name}?v=${BUILD.version}`);
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const counter = new TransformStream({
      transform(piece, next) {
        onBytes(piece.length);
        next.enqueue(piece);
      },
    });
    return await new Response(response.body.pipeThrough(counter)).blob();
  } catch (cause) {
    throw new Error(`The download of ${name} failed (${/** @type {Error} */ (cause).message}).`, { cause });
  }
}

/**
 * Downloads and compiles a wasm program. It is gzipped as a file, so that no host has to compress it or know its type.
 * @param {"app" | "canvas"} program
 * @param {(bytes: number) => void} [onBytes]
 * @returns {Promise<WebAssembly.Module>}
 */
async function compileProgram(program, onBytes) {
  const name = `${program}.wasm.gz`;
  const file = await loadFile(name, onBytes);
  // Some hosts unpack a .gz on the way.
  const gzipped = new Uint8Array(await file.slice(0, 1).arrayBuffer())[0] === 0x1f;
  const stream = gzipped ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  const bytes = await new Response(stream).arrayBuffer().catch(() => null);
  if (bytes?.byteLength !== BUILD.programs[program].size) {
    throw new Error(`The download of ${name} was cut short, or belongs to a newer release than this page.`);
  }
  return WebAssembly.compile(bytes);
}
