// darn spells a byte that is not UTF-8 as a lone surrogate, and counts offsets in bytes.

const encoder = new TextEncoder();
const rawByte = /([\udc80-\udcff])/u;

export function toBase64(text: string): string {
  const pieces = text.split(rawByte).map((piece, index) => {
    const bytes = index % 2 ? [piece.charCodeAt(0) & 0xff] : encoder.encode(piece);
    return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  });
  return btoa(pieces.join(""));
}

function sizeOf(code: number): number {
  if (code < 0x80 || (code >= 0xdc80 && code <= 0xdcff)) return 1;
  return code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

const isAscii = (text: string): boolean => !/[\u0080-\uffff]/.test(text);

export function byteLength(text: string): number {
  if (isAscii(text)) return text.length;
  let size = 0;
  for (const character of text) size += sizeOf(character.codePointAt(0) ?? 0);
  return size;
}

export function indexOfByte(text: string, offset: number): number {
  if (isAscii(text.slice(0, offset))) return Math.min(offset, text.length);
  let index = 0;
  for (let size = 0; size < offset && index < text.length; ) {
    const code = text.codePointAt(index) ?? 0;
    size += sizeOf(code);
    index += code > 0xffff ? 2 : 1;
  }
  return index;
}

export function splitAtByte(text: string, offset: number): [string, string] {
  const index = indexOfByte(text, offset);
  return [text.slice(0, index), text.slice(index)];
}
