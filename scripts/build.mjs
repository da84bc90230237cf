// npm run build [-- --quick]: the page, and then the npm package. `--quick` leaves out wasm-opt and the package.

import { buildEngine, buildPage } from "./compile.mjs";
import { buildPackage } from "./package.mjs";
import { main, say } from "./shell.mjs";

await main(async () => {
  const quick = process.argv.includes("--quick");
  await buildEngine({ quick });
  await buildPage();
  if (!quick) await buildPackage();
  say("built: open www/index.html");
});
