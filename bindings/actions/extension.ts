import type { Extension } from '../extension.ts';

export const initializers: Extension = {
  name: 'initializers',
  title: "the actions' init methods",
  names: ['cc.Action.initWith*', 'cc.Repeat.setInnerAction', 'cc.FadeIn.setReverseAction'],
  load: async () => ({ globals: (await import('./initializers.ts')).initializerBindings }),
};
