// What the dialog says of one model or texture.

/** A texture's details show this many of its models, and link to the list of them all. */
const SHOWN_USERS = 24;

function section(heading, ...children) {
  return element('section', {}, element('h3', {}, heading), ...children);
}

function note(text) {
  return element('p', { className: 'faint' }, text);
}

/** A fact with no value is left out. */
function factList(facts) {
  const list = element('dl', {});
  for (const [term, value] of Object.entries(facts)) {
    if (value) {
      list.append(element('dt', {}, term), element('dd', {}, value));
    }
  }
  return list;
}

function textureChip(texture) {
  const properties = { className: 'chip', href: detailsAddress(texture) };
  return element('a', properties, textureImage(texture), texture.name, texture.mask && badge('Mask'), usageBadge(texture));
}

/** A message marks the words that it quotes with backticks. */
function messageParagraph(message) {
  const parts = message.split(/`([^`]+)`/);
  const isQuoted = (index) => index % 2 === 1;
  return element('p', {}, ...parts.map((part, index) => (isQuoted(index) ? element('code', {}, part) : part)));
}

function excerptLine({ line, excerpt: [before, fault, after] }) {
  const number = element('span', { className: 'faint' }, String(line));
  return element('pre', {}, number, before, element('mark', {}, fault), after);
}

function problemBlock({ code, severity, message, place }) {
  const heading = element(
    'div',
    { className: 'badges' },
    badge(severity),
    element('span', {}, code),
    place && element('span', { className: 'faint' }, `${place.file}, line ${place.line}`),
  );
  return element('div', { className: `problem ${severity}` }, heading, messageParagraph(message), place && excerptLine(place));
}

function problemSection(model) {
  const unlisted = model.errors + model.warnings - model.problems.length;
  return section(
    'Problems',
    listOf('', model.problems.map(problemBlock)),
    unlisted > 0 && note(`And ${counted(unlisted, 'more problem')}, which rwxview check lists.`),
  );
}

function modelDetails(model) {
  const figures = model.figures;
  const facts = factList({
    File: model.file,
    Triangles: figures && countFormat.format(figures.triangles),
    Lines: figures?.lines && countFormat.format(figures.lines),
    Points: figures?.points && countFormat.format(figures.points),
    'W × H × D': sizeText(figures),
    Problems: model.problems.length === 0 && 'None',
  });
  const chips = model.textures.length > 0 && section('Textures', listOf('chips', model.textures.map(textureChip)));
  return [
    modelPicture(model),
    element('div', { className: 'stack' }, facts, chips),
    model.problems.length > 0 && problemSection(model),
  ];
}

function userSection(texture) {
  const users = counted(texture.models.length, 'model');
  return section(
    `${texture.usage === 'used' ? 'Used' : 'Named'} by ${users}`,
    listOf('cards', texture.models.toSorted(byName).slice(0, SHOWN_USERS).map(modelCard)),
    texture.models.length > 1 && element('p', {}, element('a', { href: addressOf({ uses: texture.id }) }, `List all ${users}`)),
  );
}

function textureDetails(texture) {
  const usage = USAGES[texture.usage];
  const facts = factList({
    File: texture.file,
    Size: pixelsText(texture),
    Status: texture.mask ? `${usage.label}, as a mask` : usage.label,
  });
  return [
    texturePicture(texture),
    element('div', { className: 'stack' }, facts, usage.note && note(usage.note)),
    texture.models.length > 0 && userSection(texture),
  ];
}
