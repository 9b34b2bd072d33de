// The models and textures, the ways to filter and sort them, and the state that the address holds.

const { models, textures } = JSON.parse(document.getElementById('data').textContent);

const FILE_ENDING = /\.(rwx|xpgl|zip)(\.gz)?$/i;
const TEXTURE_PREFIX = 'texture:';
const USAGES = {
  used: { label: 'Used' },
  missing: { label: 'Missing', tone: 'warning', note: 'Models name this texture, but there is no such file.' },
  unreadable: { label: 'Unreadable', tone: 'warning', note: 'Models name this texture, but its file is damaged or locked.' },
  shadowed: { label: 'Shadowed', note: 'The models that name this texture find another file of its name first.' },
  unused: { label: 'Unused', note: 'No model names this texture. The actions of a world may still use it.' },
};

/** The form in which names are compared: with no letter case and no accents. */
function fold(text) {
  return text.normalize('NFD').replace(/[\u0300-\u036f]/g, '').toLowerCase();
}

for (const model of models) {
  const fileName = model.file.slice(model.file.lastIndexOf('/') + 1);
  model.name = fileName.replace(FILE_ENDING, '') || fileName;
  model.searchText = fold(model.file);
  model.textures = [];
}
for (const texture of textures) {
  texture.searchText = fold(`${texture.name} ${texture.file?.split('/').pop() ?? ''}`);
  texture.models = texture.models.map((position) => models[position]);
  for (const model of texture.models) {
    model.textures.push(texture);
  }
}
const nameOrder = new Intl.Collator('en', { numeric: true });
for (const [rank, model] of [...models].sort((a, b) => nameOrder.compare(a.name, b.name)).entries()) {
  model.nameRank = rank;
}
const modelsById = new Map(models.map((model) => [model.id, model]));
const texturesById = new Map(textures.map((texture) => [texture.id, texture]));

const hasProblems = (model) => model.errors + model.warnings > 0;
const triangleCount = (model) => model.figures?.triangles ?? -1;
const longestSide = (model) => Math.max(-1, ...(model.figures?.size ?? []));
const pixelCount = (texture) => (texture.pixels ? texture.pixels[0] * texture.pixels[1] : -1);
const byName = (a, b) => a.nameRank - b.nameRank;
const mostFirst = (measure) => (a, b) => measure(b) - measure(a);

/** A filter for each kind of problem that occurs, named in plain words. */
function problemFilters() {
  const codes = [...new Set(models.flatMap((model) => model.codes))].sort();
  return codes.map((code) => ({
    key: code,
    label: code[0].toUpperCase() + code.slice(1).replaceAll('-', ' '),
    accepts: (model) => model.codes.includes(code),
  }));
}

function usageFilters() {
  return Object.entries(USAGES).map(([key, { label }]) => ({ key, label, accepts: (texture) => texture.usage === key }));
}

// The first filter and the first order are the defaults. An order that compares nothing keeps that of the data.
const MODEL_LIST = {
  key: '',
  noun: 'model',
  hint: 'Search by name, or by texture:name',
  items: models,
  filters: [
    { key: '', label: 'All models', accepts: () => true },
    { key: 'clean', label: 'No problems', accepts: (model) => !hasProblems(model) },
    { key: 'problems', label: 'With problems', accepts: hasProblems },
    { key: 'errors', label: 'With errors', accepts: (model) => model.errors > 0 },
    ...problemFilters(),
  ],
  orders: [
    { key: '', label: 'By name', compare: byName },
    { key: 'folder', label: 'By folder' },
    { key: 'triangles', label: 'Most triangles', compare: mostFirst(triangleCount) },
    { key: 'size', label: 'Largest', compare: mostFirst(longestSide) },
    { key: 'textures', label: 'Most textures', compare: mostFirst((model) => model.textures.length) },
    { key: 'problems', label: 'Most problems', compare: (a, b) => b.errors - a.errors || b.warnings - a.warnings },
  ],
};
const TEXTURE_LIST = {
  key: 'textures',
  noun: 'texture',
  hint: 'Search by name',
  items: textures,
  filters: [
    { key: '', label: 'All textures', accepts: () => true },
    ...usageFilters(),
    { key: 'masks', label: 'Masks', accepts: (texture) => texture.mask },
  ],
  orders: [
    { key: '', label: 'By name' },
    { key: 'models', label: 'Most used', compare: mostFirst((texture) => texture.models.length) },
    { key: 'size', label: 'Largest', compare: mostFirst(pixelCount) },
  ],
};

/** Whether the text holds the pattern, in which `*` stands for anything. */
function holds(text, pattern) {
  let position = 0;
  for (const part of pattern.split('*')) {
    const start = text.indexOf(part, position);
    if (start < 0) {
      return false;
    }
    position = start + part.length;
  }
  return true;
}

function matchesWord(item, word) {
  if (!word.startsWith(TEXTURE_PREFIX)) {
    return holds(item.searchText, word);
  }
  const pattern = word.slice(TEXTURE_PREFIX.length);
  return (item.textures ?? [item]).some((texture) => holds(texture.searchText, pattern));
}

/** The keys of the address that choose what is listed. `model` and `texture` choose whose details are open. */
const LIST_KEYS = ['list', 'search', 'show', 'sort', 'uses'];

function readState() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

function addressOf(state) {
  return `#${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}`;
}

function listPartOf(state) {
  return Object.fromEntries(LIST_KEYS.map((key) => [key, state[key]]));
}

/** What a state lists. */
function select(state) {
  const list = state.list === TEXTURE_LIST.key ? TEXTURE_LIST : MODEL_LIST;
  const filter = list.filters.find(({ key }) => key === state.show) ?? list.filters[0];
  const order = list.orders.find(({ key }) => key === state.sort) ?? list.orders[0];
  const usedTexture = list === MODEL_LIST ? texturesById.get(state.uses) : undefined;
  const words = fold(state.search ?? '').split(/\s+/).filter(Boolean);

  const candidates = usedTexture?.models ?? list.items;
  const items = candidates.filter((item) => filter.accepts(item) && words.every((word) => matchesWord(item, word)));
  if (order.compare) {
    items.sort(order.compare);
  }
  return { list, filter, order, usedTexture, items };
}
