import { checkDocumentSize } from '../../assets/limits.ts';
import { decodeTextFile } from '../../assets/text-file.ts';
import type { SkeletonData } from '../skeleton-data.ts';
import { readBinarySkeleton } from './binary.ts';
import { readJsonSkeleton } from './json.ts';

/** JSON or binary, whatever the file is called. An error does not name the file. */
export function readSkeleton(bytes: Uint8Array): SkeletonData {
  checkDocumentSize(bytes);
  const isJson = /^\s*\{/.test(decodeTextFile(bytes.subarray(0, 1024)));
  return isJson ? readJsonSkeleton(decodeTextFile(bytes)) : readBinarySkeleton(bytes);
}
