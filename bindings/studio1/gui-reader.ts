import { Resource } from '../../core/ref.ts';
import { ExportFiles } from '../../core/studio1/export-files.ts';
import { GUIReader, versionNumber } from '../../core/studio1/gui-reader.ts';
import { Widget } from '../../core/ui/widget.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

/** It has no state: the reader keeps the functions. */
class CustomReader extends Resource {}

const widget = t.object(Widget);
const maybeWidget = t.optional(widget);
const load = (self: GUIReader, file: string): Widget | undefined => self.load(file);

export const guiClasses = [
  defineClass('ccs.GUIReader', GUIReader, 'cc.Ref', "Reads the screens of Cocos Studio 1's UI editor.")
    .constructs('getInstance', 'The reader.', [], ({ engine }) => engine.service(GUIReader))
    .pure()
    .static('destroyInstance', 'Frees what was read of all files.', [], t.none, ({ engine }) =>
      engine.service(ExportFiles).clear(),
    )
    .query('widgetFromJsonFile', "A file's widgets, or nil when it cannot be read.", [t.string], maybeWidget, load)
    .creates()
    .query('widgetFromBinaryFile', 'The same.', [t.string], maybeWidget, load)
    .creates()
    .property('FilePath', 'The folder of the last file.', t.string, 'folder')
    .query('getVersionInteger', '1600 for "1.6.0.0".', [t.string], t.integer, (_, version) => versionNumber(version)),

  defineClass('ccs.CustomGUIReader', CustomReader, 'cc.Ref', "Adds a widget class of the game's own to the reader.")
    .constructs(
      'create',
      'From the name of the class, a function that makes a widget, and one that gets the name, the widget and its JSON.',
      [t.string, t.callback([], maybeWidget), t.callback([t.string, widget, t.string])],
      ({ engine }, name, create, configure) => {
        const reader = engine.service(GUIReader);
        reader.customClasses.set(name, {
          create: create.ownedBy(reader, `create ${name}`),
          configure: configure.ownedBy(reader, `configure ${name}`),
        });
        return new CustomReader();
      },
    )
    .external(),
];
