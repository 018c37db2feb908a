import { fileURLToPath } from 'node:url';
import { InvalidArgumentError, Option } from 'commander';
import { decodeTextFile } from '../../core/assets/text-file.ts';
import { messageOf } from '../../core/errors.ts';
import { parseHost } from '../../core/net/policy.ts';
import { readBytes } from '../../host/node/disk.ts';
import { DEFAULT_VM, VM_NAMES } from '../../host/options.ts';

/** The command is built into a folder beside the browser bundle's. */
export function engineFolder(): string {
  return fileURLToPath(new URL(/* @vite-ignore */ '../../host/browser', import.meta.url));
}

export function vmOption(): Option {
  return new Option('--vm <name>', 'the Lua runtime').choices(VM_NAMES).default(DEFAULT_VM);
}

export function allowHostOption(): Option {
  return new Option('--allow-host <name>', 'let scripts reach this host besides loopback; may be repeated').argParser(
    (name: string, earlier: string[] | undefined) => {
      try {
        return [...(earlier ?? []), parseHost(name)];
      } catch (error) {
        throw new InvalidArgumentError(`${messageOf(error)}.`);
      }
    },
  );
}

/** Parses an option that is a whole number from 0 to `most`. */
export function wholeNumber(most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `It must be a whole number${most < Number.MAX_SAFE_INTEGER ? ` up to ${most}` : ''}.`,
    );
  };
}

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission denied',
};

/** Reads a file that the user named. */
export function readArgument(file: string): Uint8Array {
  try {
    return readBytes(file);
  } catch (cause) {
    const { code = '', message } = cause as NodeJS.ErrnoException;
    throw new Error(`cannot read ${file}: ${CAUSES[code] ?? message}`, { cause });
  }
}

/** Reads a text file that the user named. */
export function readTextArgument(file: string): string {
  return decodeTextFile(readArgument(file));
}
