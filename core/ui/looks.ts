import type { Picture } from './picture.ts';
import type { Look } from './widget.ts';

export type Looks = Readonly<Record<Look, Picture>>;

/** Shows the picture of a look. Where there is none, the normal one stands in: swollen by `zoom`, or gray. */
export function showOneOf(looks: Looks, look: Look, zoom: number): void {
  const { normal, pressed, disabled } = looks;
  const shown = looks[look].loaded ? looks[look] : normal;
  for (const picture of [normal, pressed, disabled]) picture.visible = picture === shown;
  normal.gray = look === 'disabled';
  normal.setScale(look === 'pressed' ? 1 + zoom : 1);
}
