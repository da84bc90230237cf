import type { Sandbox } from "../sandbox";

export function addMore(_sandbox: Sandbox): void {}
