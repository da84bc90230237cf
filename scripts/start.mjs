// npm start: serves the page, on PORT if that is set. A reload picks up changes to the TypeScript and the styles.

import { join } from "node:path";
import { buildEngine, buildExamples, bundler, PAGE } from "./compile.mjs";
import { Failure, main, root, say } from "./shell.mjs";

await main(async () => {
  await buildEngine({ quick: true });
  await buildExamples();
  const context = await (await bundler()).context(PAGE);
  await context.watch();
  const address = { host: "127.0.0.1", port: Number(process.env.PORT) || undefined };
  const { port } = await context.serve({ servedir: join(root, "www"), ...address }).catch((error) => {
    throw new Failure(`could not serve the page: ${error.message}`);
  });
  say(`playing at http://${address.host}:${port}/ (Ctrl+C stops)`);
});
