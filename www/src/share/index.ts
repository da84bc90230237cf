import type { Sandbox } from "../sandbox";

export function addShare(_sandbox: Sandbox): void {}
