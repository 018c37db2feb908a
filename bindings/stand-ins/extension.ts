import type { Extension } from '../extension.ts';
import { bridge } from '../bridge/extension.ts';

export const STAND_IN_MODULE = 'moonstage.stand_in';

export const standIns: Extension = {
  name: 'standIns',
  title: 'the stand-ins of a port',
  needs: [bridge],
  modules: [STAND_IN_MODULE],
  load: async () => ({ modules: { [STAND_IN_MODULE]: (await import('./index.ts')).standInModule } }),
};
