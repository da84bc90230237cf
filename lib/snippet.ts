/**
 * HTML that shows a scene on any page that has `carom.global.js` beside it. In JSON a `<` can stand only inside a
 * string, where its escape means the same and cannot end the tag.
 */
export function embedSnippet(sceneText: string): string {
  return `<script src="carom.global.js" defer></script>
<carom-scene>
  <script type="application/json">${sceneText.trim().replaceAll("<", "\\u003c")}</script>
</carom-scene>
`;
}
