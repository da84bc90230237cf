// npm run build [-- --quick]

import { buildEngine, buildPage } from "./compile.mjs";
import { main, say } from "./shell.mjs";

await main(async () => {
  await buildEngine({ quick: process.argv.includes("--quick") });
  await buildPage();
  say("built: open www/index.html");
});
