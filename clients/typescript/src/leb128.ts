export function encodeLeb128(number: bigint, isSigned = false): Uint8Array {
  const bytes: number[] = [];
  for (let rest = number; ;) {
    const low = Number(rest & 0x7fn);
    rest >>= 7n;
    if (rest === (isSigned && low & 0x40 ? -1n : 0n)) return Uint8Array.from([...bytes, low]);
    bytes.push(low | 0x80);
  }
}

/** The number of up to 64 bits with which `bytes` starts, and its size; else undefined. */
export function readLeb128(bytes: Uint8Array): [value: bigint, size: number] | undefined {
  let value = 0n;
  for (const [at, byte] of bytes.subarray(0, 10).entries()) {
    value |= BigInt(byte & 0x7f) << BigInt(7 * at);
    if (byte < 0x80) return value >> 64n ? undefined : [value, at + 1];
  }
  return undefined;
}
