import type { Extension } from '../../bindings/extension.ts';
import { framework } from '../framework/extension.ts';
import { sandbox } from '../sandbox/extension.ts';

export const dialogs: Extension = {
  name: 'dialogs',
  title: 'the dialog client',
  loads: 'unless-lean',
  needs: [framework, sandbox],
  modules: ['moonstage.dialog.*'],
  load: async () => (await import('./index.ts')).content,
};
