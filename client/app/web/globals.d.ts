/** The parts of Emscripten's runtime that the page uses. */
interface FileSystemCalls {
  mkdirTree(path: string): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array): void;
  rename(from: string, to: string): void;
  unlink(path: string): void;
}

type CType = "string" | "number" | "boolean";

interface Game {
  FS: FileSystemCalls;
  ccall(name: string, result: CType | null, types: CType[], values: unknown[]): any;
}

/** From hawser.js, which Emscripten writes. */
declare function createHawser(settings: object): Promise<Game>;
