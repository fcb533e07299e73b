// What turns.mjs uses of Node.js, for the type checker. It is no part of a starter.

declare const process: { stdin: unknown };

declare module "node:readline" {
  export function createInterface(options: { input: unknown }): AsyncIterable<string>;
}
