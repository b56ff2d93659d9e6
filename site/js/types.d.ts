/** What cmd/sitetool knows of the release, which it writes into the page. */
interface Release {
  version: string;
  simd: boolean;
  singleFile: boolean;
  /** By name. A file arrives with its size, or unpacked by the host. */
  files: Record<string, { address: string; size: number; unpacked: number }>;
}

/** Asks for the site's file of that name, for a part of a blob, or for a blob with the bytes added. */
interface FileRequest {
  replyTo: MessagePort;
  name?: string;
  blob?: Blob;
  start?: number;
  end?: number;
  added?: Uint8Array<ArrayBuffer>;
}

/** From Go's wasm_exec.js. */
declare class Go {
  argv: string[];
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** Calls back with the JSON text of the run, or with null and an error. */
type ResultSource = (callback: (text: string | null, error?: string) => void) => void;

/** What the page's Go program wants to hear of the canvas. */
interface CanvasEvents {
  connected(port: MessagePort): void;
  drawn(): void;
  failed(cause: { message: string; retriable: boolean }): void;
}

/** What the page leaves on the frame element for the script inside. */
interface CanvasLink {
  module: WebAssembly.Module;
  connected(port: MessagePort): void;
  drawn(figures: number): void;
  crashed(): void;
}

type CanvasFrame = HTMLIFrameElement & { simbiasCanvas?: CanvasLink };
