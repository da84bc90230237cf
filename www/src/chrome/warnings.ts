import { retold } from "../language/retelling";
import type { Sandbox } from "../sandbox";

/** Says, once in each run, when the engine has had to cut work short. */
export function addWarnings(sandbox: Sandbox): void {
  let told: string[] = [];
  sandbox.watch(({ warnings }) => {
    const news = warnings.filter((warning) => !told.includes(warning));
    if (news.length > 0) sandbox.toast.show(news.map(retold).join(" "));
    told = warnings;
  });
}
