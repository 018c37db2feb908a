import { FONT_ENDINGS, Fonts } from '../../core/text/fonts.ts';
import type { Extension } from '../extension.ts';

/** With it, the first script can measure text in a font file. Without it, a system font is shown until it has come. */
export const fonts: Extension = {
  name: 'fonts',
  title: 'the reader of font files',
  files: FONT_ENDINGS.map((ending) => ({ ending })),
  async load() {
    const { FontFile } = await import('../../core/text/font-file.ts');
    return { install: ({ engine }) => void (engine.service(Fonts).reader = FontFile) };
  },
};
