/** A file of the site, with the sizes that it may have: as built, or unpacked by the host. None means any. */
interface ReleaseFile {
  address: string;
  sizes: number[];
}

/** What cmd/sitetool writes in front of the service worker. */
declare const RELEASE: { version: string; files: ReleaseFile[] };
