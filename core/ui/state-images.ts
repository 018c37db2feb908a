import type { WidgetImage } from './widget-image.ts';
import type { WidgetState } from './widget.ts';

export type StateImages = Readonly<Record<WidgetState, WidgetImage>>;

/**
 * Shows the image of a state. Without one, it shows the normal image: scaled up by `zoom` if pressed, gray if disabled.
 */
export function showStateImage(images: StateImages, state: WidgetState, zoom: number): void {
  const { normal, pressed, disabled } = images;
  const shown = images[state].loaded ? images[state] : normal;
  for (const image of [normal, pressed, disabled]) image.visible = image === shown;
  normal.gray = state === 'disabled';
  normal.setScale(state === 'pressed' ? 1 + zoom : 1);
}
