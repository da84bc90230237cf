// npm run languages: gives every catalogue the texts that are new, and takes out those that are gone.

import { catalogueFiles, readCatalogue, sourceTexts, TEMPLATE, updateCatalogue } from "./catalogues.mjs";
import { main, say } from "./shell.mjs";

await main(async () => {
  const texts = sourceTexts();
  await updateCatalogue(TEMPLATE, texts);
  for (const path of catalogueFiles()) {
    await updateCatalogue(path, texts);
    const { entries } = await readCatalogue(path);
    const empty = [...entries.values()].filter(({ msgstr }) => !msgstr[0]);
    say(`${path}: ${empty.length} of ${entries.size} texts to translate`);
  }
});
