import { type Color, WHITE } from '../../math/color.ts';
import { Ref, swapRef } from '../../ref.ts';
import type { Node } from '../../scene/node.ts';
import type { TextStyle } from '../../text/text-style.ts';
import type { ImageKind } from '../widget-image.ts';

export const RICH_ELEMENT_KINDS = ['text', 'image', 'custom', 'newline'] as const;

/** One piece of a `RichText`. */
export abstract class RichElement extends Ref {
  abstract readonly kind: (typeof RICH_ELEMENT_KINDS)[number];
  tag = 0;
  color: Color = WHITE;
  opacity = 255;
  /** What a tap on it opens, if anything. */
  url = '';
}

/** Its text is shown as it is, and is never read as markup. */
export class RichElementText extends RichElement {
  readonly kind = 'text';
  text = '';
  fontName = '';
  style: Partial<TextStyle> = {};
}

export class RichElementImage extends RichElement {
  readonly kind = 'image';
  name = '';
  source: ImageKind = 'file';
  /** Below zero for the image's own. */
  width = -1;
  height = -1;
}

export class RichElementCustomNode extends RichElement {
  readonly kind = 'custom';
  private shown: Node | undefined = undefined;

  get node(): Node | undefined {
    return this.shown;
  }
  set node(node: Node | undefined) {
    this.shown = swapRef(this.shown, node);
  }

  protected override dispose(): void {
    this.shown?.release('its rich text element was destroyed');
  }
}

export class RichElementNewLine extends RichElement {
  readonly kind = 'newline';
}
