import type { Sandbox } from "../sandbox";

export function addGallery(_sandbox: Sandbox): void {}
