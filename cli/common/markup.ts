/** Makes text safe as the content, or as a quoted attribute, of HTML or XML. */
export const escapeMarkup = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
