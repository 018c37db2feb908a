import { isDict } from './plist-values.ts';
import { decodeTextFileStrictly } from './text-file.ts';

export const USER_DEFAULT_FILE = 'UserDefault.json';
const FORMAT = 1;

export function parseUserDefault(bytes: Uint8Array): Map<string, string> {
  let data: unknown;
  try {
    data = JSON.parse(decodeTextFileStrictly(bytes));
  } catch (cause) {
    throw new Error('it is truncated or damaged', { cause });
  }
  const { format, values } = (data ?? {}) as { format?: unknown; values?: unknown };
  if (typeof format === 'number' && format > FORMAT) {
    throw new Error(`its format is ${format}, and this engine reads format ${FORMAT}`);
  }
  if (format !== FORMAT || !isDict(values) || Object.values(values).some((value) => typeof value !== 'string')) {
    throw new Error('it is damaged');
  }
  return new Map(Object.entries(values as Record<string, string>));
}

export function encodeUserDefault(values: ReadonlyMap<string, string>): Uint8Array {
  return new TextEncoder().encode(JSON.stringify({ format: FORMAT, values: Object.fromEntries(values) }));
}
