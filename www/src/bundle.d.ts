// What scripts/compile.mjs gives the bundle, so that it can write itself out.

/** The function that the whole bundle stands in. */
declare const caromBundle: (isLibrary?: boolean) => void;
/** Its argument: whether to be only the library, on someone else's page. */
declare const isLibrary: boolean | undefined;

declare module "bundle:styles" {
  const text: string;
  export default text;
}

declare module "*.html" {
  const text: string;
  export default text;
}
