const NEWEST = 38;

/** 36 for "3.6.53", and `undefined` for what is no version. It refuses one that is too new. */
export function parseVersion(text: string): number | undefined {
  const match = /^(\d+)\.(\d)/.exec(text);
  const version = match ? 10 * Number(match[1]) + Number(match[2]) : undefined;
  if (version !== undefined && version > NEWEST) {
    throw new Error(
      `it was exported by Spine ${text}, and the newest version that can be read is 3.8; export it as 3.8`,
    );
  }
  return version;
}
