import { findPage } from '../assets/named-file.ts';
import { asNumber, parsePlistDict } from '../assets/plist.ts';
import type { Project } from '../assets/project.ts';
import { SpriteFrameCache } from '../assets/sprite-frame-cache.ts';
import type { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import type { Point } from '../math/geometry.ts';
import { BitmapFont, describeCharMap } from './bitmap-font.ts';
import { type Fnt, parseFnt } from './fnt.ts';
import type { FontFile } from './font-file.ts';
import { SystemFont } from './system-font.ts';
import { type GlyphContext, getOrCreate, type Typeface } from './typeface.ts';

export const FONT_ENDINGS = ['.ttf', '.otf', '.ttc'];
const MAX_FONTS = 256;

export function isFontFile(name: string): boolean {
  return FONT_ENDINGS.includes(name.slice(-4).toLowerCase());
}

/** Opens fonts and shares them. A font that cannot be opened gives a warning and `undefined`. */
export class Fonts {
  /** A small canvas for measuring and drawing glyphs; `undefined` when headless. */
  readonly context: GlyphContext | undefined;
  /** The labels whose fonts came from files. */
  readonly users = new Set<{ reopenFont(): void }>();
  /** It is a separate download, which the host sets before the first script if the project has a font file. */
  reader: typeof FontFile | undefined = undefined;
  private readonly systemFonts = new Map<string, SystemFont>();
  private readonly fontFiles = new Map<string, Typeface>();
  private readonly descriptions = new Map<string, Fnt>();
  private readonly bitmapFonts = new Map<string, BitmapFont>();
  private readonly pageFonts = new Map<string, FontFace>();
  private project: Project | undefined = undefined;
  private readerLoad: Promise<void> | undefined = undefined;

  constructor(private readonly engine: Engine) {
    const canvas = engine.platform.canvas && new OffscreenCanvas(1, 1);
    this.context = canvas?.getContext('2d', { willReadFrequently: true }) ?? undefined;
  }

  /** Puts changed fonts on the labels that show them. Call it once the changed images are in place. */
  refresh(changedPaths: readonly string[]): void {
    if (changedPaths.every((path) => path.endsWith('.lua'))) return;
    this.forget();
    for (const label of this.users) label.reopenFont();
  }

  /** The font files, with a size and an outline, that have laid text out. See `Label.restyle`. */
  readonly outlinedFonts = new Set<string>();

  system(name: string, bold = false): SystemFont {
    const make = (): SystemFont => new SystemFont(name, bold, this.context);
    return getOrCreate(this.systemFonts, `${Number(bold)}${name}`, make, MAX_FONTS);
  }

  /**
   * A TrueType or OpenType file.
   * @param retry A file that is not the project's, such as a download, must wait for the reader. A system font
   * stands in, and this is called when the file can be opened.
   */
  file(name: string, retry = (): unknown => undefined): Typeface | undefined {
    const { files } = this.engine;
    const known = this.project === files.project && this.fontFiles.get(files.find(name) ?? '');
    return known || this.openFile(name, retry);
  }

  private openFile(name: string, retry: () => unknown): Typeface | undefined {
    return this.attempt(name, (path) => {
      const { reader: Reader, engine } = this;
      if (!Reader) {
        engine.background.track(this.loadReader().then(() => engine.background.post(retry)));
        return this.system('');
      }
      const onDamage = (cause: string): void => engine.warn(`font "${name}" is damaged: ${cause}`);
      const open = (): Typeface => new Reader(engine.files.read(path), this.system(''), onDamage);
      return Object.assign(getOrCreate(this.fontFiles, path, open, MAX_FONTS), { reopen: () => this.file(path) });
    });
  }

  /** A BMFont description and the images that it names. */
  bitmap(name: string, offset: Point = { x: 0, y: 0 }): BitmapFont | undefined {
    return this.attempt(name, (path) => {
      const fnt = getOrCreate(this.descriptions, path, () => parseFnt(this.engine.files.read(path)), MAX_FONTS);
      const pages = new Map<number, SpriteFrame>();
      fnt.pages.forEach((file, page) => pages.set(page, this.page(path, file, page)));
      const make = (): BitmapFont => new BitmapFont('bmfont', fnt, pages, this.warningFor(name), offset);
      return this.shared(`${offset.x} ${offset.y} ${path}`, pages, make, () => this.bitmap(path, offset));
    });
  }

  /** An image of equal cells, in pixels, that hold consecutive characters from the code point `first`. */
  charMap(image: string | SpriteFrame, width: number, height: number, first: number): BitmapFont | undefined {
    const name = typeof image === 'string' ? image : image.texture.path;
    const frame = typeof image === 'string' ? this.engine.service(SpriteFrameCache).sharedForFile(image) : image;
    if (!frame) return undefined;
    const pages = new Map<number, SpriteFrame>().set(0, frame);
    const make = (): BitmapFont =>
      new BitmapFont('charmap', describeCharMap(frame, width, height, first), pages, this.warningFor(name));
    try {
      const reopen = (): Typeface | undefined => this.charMap(image, width, height, first);
      return this.shared(`${width} ${height} ${first} ${name}`, pages, make, reopen);
    } catch (error) {
      return this.refuse(name, error);
    }
  }

  /** A char map that a plist describes. */
  charMapFile(name: string): BitmapFont | undefined {
    return this.attempt(name, (path) => {
      const { textureFilename, itemWidth, itemHeight, firstChar } = parsePlistDict(this.engine.files.read(path));
      if (typeof textureFilename !== 'string') throw new Error('it has no textureFilename');
      const [width, height, first] = [itemWidth, itemHeight, firstChar].map((value) => asNumber(value));
      return this.charMap(findPage(this.engine.files, path, textureFilename), width, height, first);
    });
  }

  /** A value for the CSS `font` property, for an element of the page that replaces a label. */
  css(name: string, size: number): string {
    const family = isFontFile(name) ? this.attempt(name, (path) => this.pageFont(path).family) : name;
    return this.system(family ?? '').css(size);
  }

  dispose(): void {
    this.forget();
  }

  private pageFont(path: string): FontFace {
    return getOrCreate(this.pageFonts, path, () => {
      const bytes = this.engine.files.read(path);
      const face = new FontFace(`moonstage${bytes.length}${path.replace(/\W/g, '_')}`, bytes as BufferSource);
      // A browser that refuses the file shows a system font.
      face.loaded.catch(() => {});
      document.fonts.add(face);
      return face;
    });
  }

  private loadReader(): Promise<void> {
    return (this.readerLoad ??= import('./font-file.ts').then((module) => void (this.reader = module.FontFile)));
  }

  /** A bitmap font is made again once the texture cache has dropped its images. */
  private shared(
    key: string,
    pages: ReadonlyMap<number, SpriteFrame>,
    make: () => BitmapFont,
    reopen: Typeface['reopen'],
  ): BitmapFont {
    const known = this.bitmapFonts.get(key)?.pages;
    pages.forEach(({ texture }, page) => known?.get(page)?.texture === texture || this.bitmapFonts.delete(key));
    const font = getOrCreate(this.bitmapFonts, key, make, MAX_FONTS);
    font.reopen = reopen;
    return font;
  }

  private page(description: string, file: string, page: number): SpriteFrame {
    // BMFont numbers its pages, and other tools give the first the font's own name.
    const path = findPage(this.engine.files, description, file, page === 0 ? ['', '_0'] : [`_${page}`]);
    const frame = this.engine.service(SpriteFrameCache).sharedForFile(path);
    if (!frame) throw new Error(`its image "${file}" cannot be loaded`);
    return frame;
  }

  private warningFor(name: string): (fault: string) => void {
    return (fault) => this.engine.warn(`font "${name}" ${fault}`);
  }

  private attempt<T>(name: string, open: (path: string) => T): T | undefined {
    const { files } = this.engine;
    if (this.project !== files.project) this.forget();
    try {
      return open(files.locate(name));
    } catch (error) {
      return this.refuse(name, error);
    }
  }

  private forget(): void {
    for (const face of this.pageFonts.values()) document.fonts.delete(face);
    for (const cache of [this.fontFiles, this.descriptions, this.bitmapFonts, this.pageFonts]) cache.clear();
    this.project = this.engine.files.project;
  }

  private refuse(name: string, error: unknown): undefined {
    this.engine.warn(`cannot load font "${name}": ${messageOf(error)}`);
    return undefined;
  }
}
