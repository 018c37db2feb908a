import { existsSync, readdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hasSignature } from '../../core/assets/bytes.ts';
import { isStraightInCocos } from '../../core/assets/images/decode.ts';
import { openPng, PNG_SIGNATURE } from '../../core/assets/images/png.ts';
import { PACKED_FOLDER, PACKED_PAGE, sourceHash } from '../../core/assets/packed-images.ts';
import { baseNameOf, pngNameOf } from '../../core/assets/named-file.ts';
import { folderOf, normalizePath } from '../../core/assets/paths.ts';
import { decodeTextFile } from '../../core/assets/text-file.ts';
import { messageOf } from '../../core/errors.ts';
import { listFiles, readBytes, writeAtomically } from '../../host/node/disk.ts';
import { isFolder, readFolderSettings } from '../../host/node/folder-project.ts';
import { crop, trimmedRect, UnsupportedImage } from './bitmap.ts';
import { decodeBitmap } from './decode.ts';
import { ENCODERS, type PageFormat } from './encode.ts';
import { BORDER, packPages, pagePlist, type TrimmedImage } from './pages.ts';

export interface AtlasOptions {
  readonly format: PageFormat;
  /** The most pixels along a side of a page. */
  readonly maxSize: number;
  /** Files and folders to leave loose, as paths from the folder of images. */
  readonly exclude: readonly string[];
  /** Called before each image is read. */
  readonly onImage?: (path: string) => void;
}

const IMAGE = /\.(png|jpe?g|svg)$/i;
/** Files that refer to parts of an image by position, so that the image must stay as it is. */
const SHEET = /\.(plist|fnt|tmx|tsx|atlas)$/i;
const NAMED_IMAGE = /[^<>"\r\n]{1,255}\.(?:png|jpe?g|webp|tga|pvr|pkm|ccz|gz)(?=\s*(?:"|<\/string>|$))/gim;

const canonical = (path: string): string => (normalizePath(path) ?? path).toLowerCase();

/** The sheet that uses each image, by the image's path in lower case. */
function sheetImages(root: string, paths: readonly string[]): Map<string, string> {
  const users = new Map<string, string>();
  for (const sheet of paths.filter((path) => SHEET.test(path))) {
    const text = decodeTextFile(readBytes(join(root, sheet)));
    // A misnamed image is found beside its sheet.
    const names = [...text.matchAll(NAMED_IMAGE)].flatMap(([name]) => [
      name.trim(),
      baseNameOf(name.trim()),
      pngNameOf(name.trim()),
    ]);
    const own = ['.png', '_0.png'].map((ending) => sheet.replace(SHEET, ending));
    for (const image of [...own, ...names.map((name) => folderOf(sheet) + name)]) users.set(canonical(image), sheet);
  }
  return users;
}

/** Packs one folder of images in memory. */
class AtlasBuilder {
  /** By path from the root, each image before its plist. */
  readonly output = new Map<string, Uint8Array>();
  readonly notes: string[] = [];
  readonly errors: string[] = [];

  constructor(
    private readonly root: string,
    private readonly options: AtlasOptions,
  ) {}

  async packAll(): Promise<void> {
    const paths = listFiles(this.root, (name) => !name.startsWith('.') && name !== PACKED_FOLDER);
    paths.sort((a, b) => (a.normalize('NFC') < b.normalize('NFC') ? -1 : 1));
    const sheets = sheetImages(this.root, paths);
    const within = (path: string, excluded: string): boolean =>
      `${canonical(path)}/`.startsWith(`${canonical(excluded)}/`);
    const unmatched = this.options.exclude.find((excluded) => !paths.some((path) => within(path, excluded)));
    if (unmatched !== undefined) throw new Error(`--exclude ${unmatched} names nothing in ${this.root}`);

    const folders = new Map<string, string[]>();
    for (const path of paths) {
      if (!IMAGE.test(path) || this.options.exclude.some((excluded) => within(path, excluded))) continue;
      const [sheet, folder] = [sheets.get(canonical(path)), folderOf(path).normalize('NFC')];
      if (sheet) this.notes.push(`${path}: left loose, because ${sheet} uses it whole`);
      else folders.set(folder, [...(folders.get(folder) ?? []), path]);
    }
    for (const [folder, images] of folders) await this.packFolder(folder, images);
  }

  private async packFolder(folder: string, images: readonly string[]): Promise<void> {
    const { format, maxSize } = this.options;
    const sources: TrimmedImage[] = [];
    for (const path of images) {
      try {
        sources.push(await this.read(path));
      } catch (error) {
        // A game cannot load a loose SVG.
        const staysLoose = error instanceof UnsupportedImage && !/\.svg$/i.test(path);
        if (staysLoose) this.notes.push(`${path}: left loose, because ${error.message}`);
        else this.errors.push(`${join(this.root, path)}: ${messageOf(error)}`);
      }
    }
    if (this.errors.length > 0) return;
    packPages(sources, maxSize).forEach((page, i) => {
      const [base, name] = [`${PACKED_FOLDER}/${folder}`, `atlas-${i + 1}`];
      this.output.set(`${base}${name}.${format}`, ENCODERS[format](page.bitmap));
      this.output.set(`${base}${name}.plist`, pagePlist(page, `${name}.${format}`));
      const count = `${page.frames.length} image${page.frames.length === 1 ? '' : 's'}`;
      this.notes.push(`${base}${name}.plist: ${count} in ${page.bitmap.width}x${page.bitmap.height}`);
    });
  }

  private async read(path: string): Promise<TrimmedImage> {
    this.options.onImage?.(path);
    const bytes = readBytes(join(this.root, path));
    const whole = await decodeBitmap(bytes);
    const isStraight = hasSignature(bytes, PNG_SIGNATURE) && isStraightInCocos(openPng(bytes));
    if (isStraight && whole.data.some((value, at) => at % 4 === 3 && value > 0 && value < 255)) {
      throw new UnsupportedImage('it is in grey and alpha, and would blend differently in a page');
    }
    const { width, height } = whole;
    const { maxSize } = this.options;
    const kept = trimmedRect(whole);
    if (Math.max(kept.width, kept.height) + 2 * BORDER > maxSize) {
      throw new UnsupportedImage(`at ${width}x${height} it does not fit a page; --max-size is ${maxSize}`);
    }
    const [name, hash] = [path.normalize('NFC'), sourceHash(path, bytes)];
    return { name, hash, size: { width, height }, kept, bitmap: crop(whole, kept) };
  }
}

function removeEmptyFolders(root: string, folder: string): void {
  if (folder === '.' || readdirSync(join(root, folder)).length > 0) return;
  rmdirSync(join(root, folder));
  removeEmptyFolders(root, dirname(folder));
}

/** Writes the pages that differ, and removes those of an earlier run that are left over. It touches no other file. */
function save(root: string, output: ReadonlyMap<string, Uint8Array>): string[] {
  for (const [path, bytes] of output) {
    const file = join(root, path);
    if (!existsSync(file) || Buffer.compare(readBytes(file), bytes) !== 0) writeAtomically(file, bytes);
  }
  const present = listFiles(join(root, PACKED_FOLDER)).map((path) => `${PACKED_FOLDER}/${path}`);
  // A disk that ignores case keeps a renamed folder's old spelling, and then the two names are one file.
  const written = new Set([...output.keys()].map((path) => statSync(join(root, path), { bigint: true }).ino));
  const stale = present.filter(
    (path) => PACKED_PAGE.test(path) && !written.has(statSync(join(root, path), { bigint: true }).ino),
  );
  for (const path of stale) {
    rmSync(join(root, path));
    removeEmptyFolders(root, dirname(path));
  }
  return stale.map((path) => `${path}: removed, because nothing is packed in it now`);
}

/** Packs the images below `root` and writes nothing. If any image is bad, it throws them all. */
export async function packInMemory(
  root: string,
  options: AtlasOptions,
): Promise<Pick<AtlasBuilder, 'output' | 'notes'>> {
  const builder = new AtlasBuilder(root, options);
  await builder.packAll();
  if (builder.errors.length > 0)
    throw new Error(['nothing was packed, because of these:', ...builder.errors].join('\n  '));
  return builder;
}

/**
 * Packs each folder of loose images below a project's `res/`, or below `folder` itself when that is no project. Gives a
 * line for each thing done. If any image is bad, it throws them all and writes nothing.
 */
export async function packAtlases(folder: string, options: AtlasOptions): Promise<string[]> {
  if (!isFolder(folder)) throw new Error(`${folder} is not a folder`);
  const isProject = isFolder(join(folder, 'res')) || existsSync(join(folder, readFolderSettings(folder).entry));
  const root = isProject ? join(folder, 'res') : folder;
  const builder = await packInMemory(root, options);
  const notes = [...builder.notes, ...save(root, builder.output)];
  return notes.length > 0 ? notes : [`${root} has no loose images to pack`];
}
