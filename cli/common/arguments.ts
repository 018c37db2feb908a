import { InvalidArgumentError, Option } from 'commander';
import { PLATFORM_NAMES } from '../../core/assets/project-settings.ts';
import { decodeTextFile } from '../../core/assets/text-file.ts';
import { messageOf } from '../../core/errors.ts';
import { parseHost } from '../../core/net/policy.ts';
import { readBytes } from '../../host/node/disk.ts';
import { DEFAULT_VM, VM_NAMES } from '../../host/options.ts';

export function vmOption(): Option {
  return new Option('--vm <name>', 'the Lua runtime').choices(VM_NAMES).default(DEFAULT_VM);
}

export function platformOption(): Option {
  const description = "what getTargetPlatform reports (default: moonstage.json's, or linux)";
  return new Option('--platform <name>', description).choices(PLATFORM_NAMES);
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

/** Parses an option that is a whole number from 0 to `max`. */
export function wholeNumber(max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number${max < Number.MAX_SAFE_INTEGER ? ` up to ${max}` : ''}.`);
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
