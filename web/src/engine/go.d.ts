declare module "go-runtime";

declare class Go {
  argv: string[];
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** Set by wasm/bridge. The document is UTF-8, in parts. Returns JSON: {result} or {problem}. On PostgreSQL it returns a promise of that. */
declare function sqlrehearse(method: string, document: Uint8Array[], args: string): string | Promise<string>;
