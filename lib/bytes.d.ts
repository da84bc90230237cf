// The bundler inlines the file. Without the suffix, TypeScript would read wasm-bindgen's types for the module's exports.
declare module "*.wasm?bytes" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
