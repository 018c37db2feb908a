import { type Extension, prefixed } from '../../bindings/extension.ts';
import { reload } from '../reload/extension.ts';
import { updates } from '../update/extension.ts';

export const framework: Extension = {
  name: 'framework',
  title: "Moonstage's framework",
  loads: 'when-reachable',
  runsOtherCode: true,
  needs: [reload, updates],
  modules: prefixed(
    'moonstage.',
    'driver minimap red_dots reload skill_wheel tree ui.* ui_manager update_screen world.*',
  ),
  load: async () => (await import('./index.ts')).content,
};
