// Who can reach the page, going by its address. This module touches no DOM.

const THIS_COMPUTER = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const PRIVATE_NUMBER = /^((10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|\[f([cd].|e[89ab]).:.*)$/;
const PRIVATE_NAME = /^([^.:]+|.+\.(local|lan|internal|home\.arpa))$/;

/** Who can open a link to this page, unless anyone can. */
export function audienceOf({ protocol, hostname }: URL): string | undefined {
  if (!/^https?:$/.test(protocol)) return "It opens only on this computer, as it points to a file here.";
  if (THIS_COMPUTER.test(hostname)) return "It opens only on this computer, while its server runs.";
  if (PRIVATE_NUMBER.test(hostname) || PRIVATE_NAME.test(hostname)) return "It opens only on this network.";
  return undefined;
}
