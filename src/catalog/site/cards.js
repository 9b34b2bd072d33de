// The cards of models and textures. All text enters the page through `element`, and so stays text.

/** Names often differ only in their last characters, so a long one keeps that many. */
const KEPT_NAME_END = 6;
const countFormat = new Intl.NumberFormat('en');
const lengthFormat = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

/** Children are elements or strings. Those that are falsy are left out. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function listOf(className, children) {
  const list = element('ul', { className });
  for (const child of children) {
    list.append(element('li', {}, child));
  }
  return list;
}

function counted(count, noun) {
  return `${countFormat.format(count)} ${noun}${count === 1 ? '' : 's'}`;
}

function sizeText(figures) {
  return figures?.size && `${figures.size.map((side) => lengthFormat.format(side)).join(' × ')} ${figures.unit}`;
}

function pixelsText(texture) {
  return texture.pixels && `${texture.pixels.join(' × ')} px`;
}

/** The address that opens an item's details above the present list. */
function detailsAddress(item) {
  const kind = modelsById.get(item.id) === item ? 'model' : 'texture';
  return addressOf({ ...listPartOf(readState()), [kind]: item.id });
}

function badge(text, tone = '') {
  return element('span', { className: `badge ${tone}` }, text);
}

function usageBadge(texture) {
  const { label, tone } = USAGES[texture.usage];
  return texture.usage !== 'used' && badge(label, tone);
}

function thumbnail(fileName) {
  const image = element('img', { loading: 'lazy', decoding: 'async', alt: '', src: `thumbnails/${fileName}` });
  // An unused image may have a good header and still be damaged. It then has no thumbnail.
  image.addEventListener('error', () => image.remove());
  return image;
}

function textureImage(texture) {
  return texture.pixels && thumbnail(`${texture.id}.png`);
}

function modelPicture(model) {
  if (!model.figures) {
    return element('div', { className: 'picture' }, 'Cannot be read');
  }
  return element('div', { className: 'picture' }, model.figures.size ? thumbnail(`${model.id}.jpg`) : 'Draws nothing');
}

function texturePicture(texture) {
  return element('div', { className: 'picture texture' }, textureImage(texture) ?? 'No picture');
}

function nameKeepingEnd(name) {
  const characters = [...name];
  // Short names, and those in scripts whose letters join or run leftward, stay in one piece.
  const canSplit = characters.length > 2 * KEPT_NAME_END && /^[ -\u052f]+$/.test(name);
  const end = canSplit ? characters.splice(-KEPT_NAME_END) : [];
  return element('div', { className: 'name' }, element('span', {}, characters.join('')), element('span', {}, end.join('')));
}

function card(item, picture, lines, badges) {
  const details = lines.map((line) => line && element('div', { className: 'faint' }, line));
  return element(
    'a',
    { className: 'card', href: detailsAddress(item), title: item.file ?? item.name },
    picture,
    element('div', { className: 'caption' }, nameKeepingEnd(item.name), ...details),
    element('div', { className: 'badges' }, ...badges),
  );
}

function modelCard(model) {
  const figures = model.figures;
  const lines = figures ? [counted(figures.triangles, 'triangle'), sizeText(figures)] : [model.problems[0]?.message];
  return card(model, modelPicture(model), lines, [
    model.errors > 0 && badge(counted(model.errors, 'error'), 'error'),
    model.warnings > 0 && badge(counted(model.warnings, 'warning'), 'warning'),
  ]);
}

function textureCard(texture) {
  const lines = [counted(texture.models.length, 'model'), pixelsText(texture)];
  return card(texture, texturePicture(texture), lines, [usageBadge(texture), texture.mask && badge('Mask')]);
}
