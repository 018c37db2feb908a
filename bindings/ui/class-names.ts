/** The members that every class of widget has under its own name. */

import { ClassDeclaration, type Declaration, extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const DESCRIBED =
  `Widget Layout Button CheckBox RadioButton RadioButtonGroup ImageView Text TextAtlas TextBMFont TextField
  LoadingBar Slider ScrollView ListView PageView RichText`.split(/\s+/);

/** `getDescription` and `createInstance`, for the classes among `declarations`. */
export function namedMembers(declarations: readonly Declaration[]): Declaration[] {
  return DESCRIBED.flatMap((name) => {
    const declared = declarations.find((each) => each.name === `ccui.${name}`);
    if (!(declared instanceof ClassDeclaration)) return [];
    const extension = extendClass(declared.name, declared.type);
    const create = declared.members.find((member) => member.name === 'create');
    if (create) extension.members.push({ ...create, name: 'createInstance', doc: 'Another name for create.' });
    return extension.query('getDescription', 'The kind of widget.', [], t.string, () =>
      name === 'Text' ? 'Label' : name,
    );
  });
}
