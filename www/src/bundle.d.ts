// What scripts/compile.mjs gives the bundle, so that it can write itself out.

/** The function that a whole script stands in. The threaded page has none. */
declare const caromBundle: (isLibrary?: boolean) => void;
/** Its argument: whether to be only the library, on someone else's page. */
declare const isLibrary: boolean | undefined;

/** From engine/script.ts. */
declare const caromEngine: { bytes: Uint8Array<ArrayBuffer>; script: typeof caromBundle };

declare module "bundle:styles" {
  const text: string;
  export default text;
}

declare module "*.html" {
  const text: string;
  export default text;
}
