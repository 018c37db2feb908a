// Members that cc.Label has in common with the classes that wrap a label, such as ccui.Text.

import type { ColorAlpha } from '../../core/math/color.ts';
import { Sprite } from '../../core/scene/sprite.ts';
import { countCodePoints } from '../../core/text/clusters.ts';
import type { Label } from '../../core/text/label.ts';
import type { TextStyle } from '../../core/text/text-style.ts';
import type { Codec } from '../tolua/codec.ts';
import type { ClassDeclaration } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { effect, type EFFECTS, byteColor } from './codecs.ts';

/** How to reach the label of a `T`. */
export interface LabelAccess<T> {
  read(self: T): Label;
  change(self: T, edit: (label: Label) => unknown): unknown;
}

export const ITSELF: LabelAccess<Label> = { read: (label) => label, change: (label, edit) => edit(label) };

export const BLACK: ColorAlpha = { r: 0, g: 0, b: 0, a: 255 };

const WITHOUT = {
  normal: {},
  outline: { outline: undefined },
  shadow: { shadow: undefined },
  glow: { glow: undefined },
  italics: { italic: false },
  bold: { bold: false },
  underline: { underline: false },
  strikethrough: { strikethrough: false },
} satisfies Record<string, Partial<TextStyle>>;

function disableEffect(label: Label, which: (typeof EFFECTS)[number]): void {
  for (const changes of which === 'all' ? Object.values(WITHOUT) : [WITHOUT[which]]) label.restyle(changes);
}

/** With no size, an outline that is there changes colour, and otherwise nothing happens. */
export function enableOutline(label: Label, color: ColorAlpha, size: number): void {
  const kept = size > 0 && Number.isFinite(size) ? size : label.style.outline?.size;
  if (kept) label.restyle({ outline: { color, size: kept } });
}

export function withString<T extends object>(
  declared: ClassDeclaration<T>,
  access: LabelAccess<T>,
): ClassDeclaration<T> {
  return declared
    .method('setString', 'Changes the text.', [t.string], (self, text) =>
      access.change(self, (label) => (label.text = text)),
    )
    .query('getString', 'The text, exactly as it was set.', [], t.string, (self) => access.read(self).text)
    .query('getStringLength', 'The number of code points.', [], t.integer, (self) =>
      countCodePoints(access.read(self).text),
    );
}

/**
 * @param defaultOutline The size of an outline that is given none.
 * @param effectColor How the colours of effects are given back.
 */
export function withEffects<T extends object>(
  declared: ClassDeclaration<T>,
  access: LabelAccess<T>,
  defaultOutline: number,
  effectColor: Codec<ColorAlpha>,
): ClassDeclaration<T> {
  const style = (self: T): TextStyle => access.read(self).style;
  const restyle = (self: T, changes: Partial<TextStyle>): unknown =>
    access.change(self, (label) => label.restyle(changes));
  return declared
    .method(
      'setTextColor',
      'The colour of the letters, which the node colour multiplies.',
      [byteColor],
      (self, color) => (access.read(self).textColor = color),
    )
    .query('getTextColor', 'The colour of the letters.', [], byteColor, (self) => access.read(self).textColor)
    .method(
      'enableOutline',
      'Draws an edge round the letters.',
      [byteColor, t.optional(t.number, defaultOutline)],
      (self, color, size) => access.change(self, (label) => enableOutline(label, color, size)),
    )
    .method(
      'enableShadow',
      'Draws a shadow, from a colour and an offset. A blur radius is only kept.',
      [t.optional(byteColor, BLACK), t.optional(t.size, { width: 2, height: -2 }), t.optional(t.number, 0)],
      (self, color, { width, height }, blur) =>
        restyle(self, { shadow: { color, x: width, y: height, blur: blur > 0 ? blur : 0 } }),
    )
    .method('enableGlow', 'Draws a halo round the letters.', [byteColor], (self, glow) => restyle(self, { glow }))
    .method('disableEffect', 'Removes one effect, or all.', [t.optional(effect, 'all')], (self, which) =>
      access.change(self, (label) => disableEffect(label, which)),
    )
    .query('getLabelEffectType', 'Whether it has an outline or a glow.', [], effect, (self) =>
      style(self).outline ? 'outline' : style(self).glow ? 'glow' : 'normal',
    )
    .query(
      'getEffectColor',
      'The colour of the outline or glow.',
      [],
      effectColor,
      (self) => style(self).outline?.color ?? style(self).glow ?? BLACK,
    )
    .query('getOutlineSize', 'The width of the outline.', [], t.number, (self) => style(self).outline?.size ?? 0)
    .query('isShadowEnabled', 'Whether it has a shadow.', [], t.boolean, (self) => style(self).shadow !== undefined)
    .query('getShadowColor', 'The colour of the shadow.', [], effectColor, (self) => style(self).shadow?.color ?? BLACK)
    .query(
      'getShadowBlurRadius',
      'The blur radius that it was given.',
      [],
      t.number,
      (self) => style(self).shadow?.blur ?? 0,
    )
    .query('getShadowOffset', 'Where the shadow falls.', [], t.size, (self) => ({
      width: style(self).shadow?.x ?? 0,
      height: style(self).shadow?.y ?? 0,
    }))
    .query(
      'getLetter',
      'The character at an index from 0, as a sprite; nil for a blank.',
      [t.integer],
      t.optional(t.object(Sprite)),
      (self, index) => access.read(self).letter(index),
    )
    .method(
      'setBlendFunc',
      'How the text mixes with what is behind it.',
      [t.blend],
      (self, blend) => (access.read(self).blend = blend),
    )
    .query(
      'getBlendFunc',
      'How the text mixes with what is behind it.',
      [],
      t.blend,
      (self) => access.read(self).blend,
    );
}
