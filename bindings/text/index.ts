import { type Declaration, defineNamespace, numbered } from '../tolua/declare.ts';
import { labelClass } from './label.ts';

const constants = defineNamespace('cc', '').constants({
  ...numbered('LEFT CENTER RIGHT', 'TEXT_ALIGNMENT_'),
  ...numbered('TOP CENTER BOTTOM', 'VERTICAL_TEXT_ALIGNMENT_'),
  ...numbered('DYNAMIC NEHE ASCII CUSTOM', 'GLYPHCOLLECTION_'),
  LabelEffect: numbered('NORMAL OUTLINE SHADOW GLOW ITALICS BOLD UNDERLINE STRIKETHROUGH ALL'),
  LabelOverflow: numbered('NONE CLAMP SHRINK RESIZE_HEIGHT'),
  LabelType: numbered('TTF BMFONT CHARMAP STRING_TEXTURE'),
  LABEL_AUTOMATIC_WIDTH: -1,
});

export const textBindings: Declaration[] = [constants, labelClass];
