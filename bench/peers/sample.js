/* exported sampleRate */
// The `sample` experiment in plain JavaScript, as a speed to compare with.
// Like simbias, it draws Gaussian parameters, evaluates every input and counts
// the functions. Unlike simbias, it computes no LZ complexity.

/**
 * Samples networks whose sigmas are both scaled by fan-in, on 0/1 inputs.
 * @param {{shape?: number[], activation?: "relu" | "tanh", sigmaW?: number, sigmaB?: number, seconds?: number}} [options]
 * @returns {number} draws a second
 */
function sampleRate({ shape = [7, 40, 40, 1], activation = "relu", sigmaW = 1, sigmaB = 1, seconds = 2 } = {}) {
  const count = 2 ** shape[0];
  // Each layer's values, with a row for each unit and a column for each input.
  const values = shape.map((width) => new Float32Array(width * count));
  values[0].forEach((_, at) => (values[0][at] = ((at % count) >> Math.floor(at / count)) & 1));
  const parameters = shape.slice(1).map((width, layer) => new Float32Array(width * (shape[layer] + 1) + 1));

  /**
   * Marsaglia's polar method, which fills pairs.
   * @param {Float32Array} x
   */
  function fillNormals(x) {
    for (let i = 0; i + 1 < x.length; ) {
      const u = 2 * Math.random() - 1, v = 2 * Math.random() - 1, s = u * u + v * v;
      if (s >= 1 || s === 0) continue;
      const factor = Math.sqrt((-2 * Math.log(s)) / s);
      x[i++] = u * factor;
      x[i++] = v * factor;
    }
  }

  /** @param {number} layer */
  function forward(layer) {
    const input = values[layer], output = values[layer + 1], numbers = parameters[layer];
    const fanIn = shape[layer], weightScale = sigmaW / Math.sqrt(fanIn), biasScale = sigmaB / Math.sqrt(fanIn);
    fillNormals(numbers);
    for (let unit = 0; unit < shape[layer + 1]; unit++) {
      const row = unit * (fanIn + 1), bias = biasScale * numbers[row + fanIn];
      for (let i = 0; i < count; i += 4) {
        let a = 0, b = 0, c = 0, d = 0;
        for (let k = 0, at = i; k < fanIn; k++, at += count) {
          const w = numbers[row + k];
          a += w * input[at];
          b += w * input[at + 1];
          c += w * input[at + 2];
          d += w * input[at + 3];
        }
        const to = unit * count + i;
        output[to] = weightScale * a + bias;
        output[to + 1] = weightScale * b + bias;
        output[to + 2] = weightScale * c + bias;
        output[to + 3] = weightScale * d + bias;
      }
    }
    if (layer + 2 === shape.length) return;
    if (activation === "tanh") for (let i = 0; i < output.length; i++) output[i] = Math.tanh(output[i]);
    else for (let i = 0; i < output.length; i++) output[i] = (output[i] + Math.abs(output[i])) / 2;
  }

  if (shape[0] < 2) throw new RangeError("shape: needs at least 2 inputs");
  /** @type {Map<string, number>} */
  const counts = new Map();
  const table = new Uint16Array(Math.ceil(count / 16)), outputs = values[shape.length - 1];

  /**
   * @param {number} milliseconds
   * @returns {number} draws a second
   */
  function run(milliseconds) {
    const start = performance.now();
    let draws = 0;
    do {
      for (let layer = 0; layer + 1 < shape.length; layer++) forward(layer);
      table.fill(0);
      for (let i = 0; i < count; i++) if (outputs[i] > 0) table[i >> 4] |= 1 << (i & 15);
      const key = String.fromCharCode(...table);
      counts.set(key, (counts.get(key) ?? 0) + 1);
      draws++;
    } while (performance.now() - start < milliseconds);
    return (1000 * draws) / (performance.now() - start);
  }

  run(200); // lets the compiler optimise
  return run(1000 * seconds);
}
