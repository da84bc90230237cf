// npm run build [-- --quick]: the site and the npm package. `--quick` leaves out wasm-opt and the package.

import { buildEverything } from "./everything.mjs";
import { main, say } from "./shell.mjs";

await main(async () => {
  await buildEverything({ quick: process.argv.includes("--quick") });
  say("built: open www/index.html");
});
