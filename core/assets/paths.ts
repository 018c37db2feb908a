/**
 * A path in its one spelling: forward slashes, no `.` or `..`, no slash at either end, composed Unicode.
 * `undefined` when it climbs above the root.
 */
export function normalizePath(path: string): string | undefined {
  const segments: string[] = [];
  for (const segment of path.normalize('NFC').split(/[\\/]/)) {
    if (segment === '..') {
      if (segments.pop() === undefined) return undefined;
    } else if (segment !== '' && segment !== '.') {
      segments.push(segment);
    }
  }
  return segments.join('/');
}

/** With its closing slash; empty for a bare name. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

export function isAbsolute(path: string): boolean {
  return path.startsWith('/') || path.startsWith('\\');
}

/** With a closing slash, unless it is empty. */
export function asFolder(path: string): string {
  return path === '' || /[\\/]$/.test(path) ? path : `${path}/`;
}
