import type { Sandbox } from "../sandbox";

export function addLab(_sandbox: Sandbox): void {}
