/** HTML that shows a scene on any page that has `carom.global.js` beside it. */
export function embedSnippet(sceneText: string): string {
  return `<script src="carom.global.js" defer></script>
<carom-scene>
  <script type="application/json">${inertJson(sceneText.trim())}</script>
</carom-scene>
`;
}

/**
 * JSON that cannot end a script tag, and reads the same in a page of any encoding. The characters at stake can stand
 * only inside a string, where their escapes mean the same.
 */
export function inertJson(json: string): string {
  return json.replace(/[<\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
