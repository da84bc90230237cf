// What the fragment of the page's address can say. This module touches no DOM.
//
// A link is `#v1n<length>z<data>`: a message (see message.ts), gzipped, in base64. It is all letters and digits, so
// whatever else a chat or mail program puts in it can be dropped, and `length` tells a cut link from a whole one.

/** Bytes of scene that a link may unpack to. */
const MOST_UNPACKED = 10_000_000;
const FORMAT = 1;

/** Base64's two signs become pairs that begin with Z, and so Z does too. */
const ESCAPES: Record<string, string> = { "+": "Za", "/": "Zb", Z: "Zc", "=": "" };
const UNESCAPES: Record<string, string> = { Za: "+", Zb: "/", Zc: "Z" };

/** A gallery scene and one of its starts, each as `plain` gives it; or the text of a message. */
export type Address = { scene: string; start?: string } | { text: string };

/** A name without its case and punctuation, which an address may lose. */
export function plain(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]/g, "");
}

export function galleryFragment(scene: string, start?: string): string {
  return start === undefined ? `#scene=${scene}` : `#scene=${scene}&start=${plain(start)}`;
}

/** The fragment that carries `sceneText`, unless that is more than a link may unpack to. */
export async function linkFragment(sceneText: string): Promise<string | undefined> {
  const scene = new Blob([sceneText]);
  if (scene.size > MOST_UNPACKED) return undefined;
  const packed = await new Response(scene.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const data = base64.replace(/[+/Z=]/g, (sign) => ESCAPES[sign]);
  return `#v${FORMAT}n${data.length}z${data}`;
}

/** What `fragment` asks to have opened, if anything. Throws an `Error` that says why a link cannot be read. */
export async function readFragment(fragment: string): Promise<Address | undefined> {
  // Each program that passes a link on may percent-encode it again.
  const decoded = fragment.replace(/%(?:25)*([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  const link = decoded.replace(/[^A-Za-z0-9]/g, "");
  if (link === "") return undefined;
  if (link.startsWith("scene")) {
    const keys = new URLSearchParams(decoded.replace(/[^\w&=]/g, ""));
    return { scene: plain(keys.get("scene") ?? ""), start: plain(keys.get("start") ?? "") || undefined };
  }
  return { text: await unpack(dataOf(link)) };
}

function dataOf(link: string): string {
  const header = /^v(\d+)?(?:n(\d+)?(z)?)?/.exec(link);
  if (Number(header?.[1]) > FORMAT) throw new Error("it was made by a newer version of Carom");
  if (header?.[0] === link && !header[3]) throw new Error("it was cut short, and holds no scene");
  if (!header?.[3]) throw new Error("it is not a link to a scene");
  const [data, length] = [link.slice(header[0].length), Number(header[2])];
  if (data.length < length) {
    throw new Error(`it was cut short, at ${data.length} of ${length} characters. Ask for it again, or for a file`);
  }
  return data.slice(0, length).replace(/Z[abc]/g, (pair) => UNESCAPES[pair]);
}

async function unpack(base64: string): Promise<string> {
  let size = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_UNPACKED) controller.terminate();
      else controller.enqueue(chunk);
    },
  });
  let text: string;
  try {
    const packed = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    text = await new Response(sips(packed).pipeThrough(new DecompressionStream("gzip")).pipeThrough(meter)).text();
  } catch (cause) {
    throw new Error("it was changed on its way here. Ask for it again, or for a file", { cause });
  }
  if (size > MOST_UNPACKED) throw new Error(`it unpacks to more than the limit of ${MOST_UNPACKED / 1e6} MB`);
  return text;
}

/** A browser unpacks all of a chunk before it can be stopped, and a chunk can swell a thousandfold. */
function sips(bytes: Uint8Array<ArrayBuffer>): ReadableStream<BufferSource> {
  const SIP = 4096;
  return new ReadableStream({
    start(controller) {
      for (let at = 0; at < bytes.length; at += SIP) controller.enqueue(bytes.subarray(at, at + SIP));
      controller.close();
    },
  });
}
