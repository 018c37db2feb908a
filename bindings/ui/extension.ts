import { type Extension, prefixed } from '../extension.ts';

export const ui: Extension = {
  name: 'ui',
  title: 'the widgets',
  loads: 'when-reachable',
  names: [
    'ccui',
    ...prefixed(
      'cc.',
      'ProtectedNode EventFocus EventListenerFocus Menu* ScrollView* TableView* Scale9Sprite SCROLLVIEW* TABLEVIEW* TABLECELL* NUMBER_OF_CELLS* EDITBOX* KEYBOARD_RETURNTYPE*',
    ),
  ],
  load: async () => ({ globals: (await import('./index.ts')).uiBindings }),
};
