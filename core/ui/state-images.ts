import type { WidgetImage } from './widget-image.ts';
import type { WidgetState } from './widget.ts';

export type StateImages = Readonly<Record<WidgetState, WidgetImage>>;

/**
 * Shows the image of a state. Without one, it shows the normal image: scaled up by `zoom` if pressed, gray if disabled.
 */
export function showStateImage(
  { normal, pressed, disabled }: Partial<StateImages> & Pick<StateImages, 'normal'>,
  state: WidgetState,
  zoom: number,
): void {
  const own = state === 'pressed' ? pressed : state === 'disabled' ? disabled : normal;
  const shown = own?.loaded ? own : normal;
  normal.visible = normal === shown;
  if (pressed) pressed.visible = pressed === shown;
  if (disabled) disabled.visible = disabled === shown;
  normal.gray = state === 'disabled';
  normal.setScale(state === 'pressed' ? 1 + zoom : 1);
}
