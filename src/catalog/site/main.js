// Keeps the page in step with its address, so that every view can be linked to and the Back button works.

/** Cards are made this many at a time, as the end of the list comes near. */
const BATCH_CARDS = 120;
/** The address follows typing after this pause, since some browsers limit how often it may change. */
const DEBOUNCE_MILLISECONDS = 120;

const byId = (id) => document.getElementById(id);
const cardList = byId('cards');
const searchField = byId('search');
const dialog = byId('details');
const moreButton = byId('more');
const pageTitle = document.title;

/** What is listed, and the part of the address that asked for it. */
let selection;
let listAddress;
/** The model or texture whose details are open. */
let openItem;

const endObserver = new IntersectionObserver(
  (entries) => {
    if (entries.at(-1).isIntersecting) {
      showCards(cardList.children.length + BATCH_CARDS);
    }
  },
  { rootMargin: '1200px' },
);

function showTotals() {
  const countUsage = (usage) => textures.filter((texture) => texture.usage === usage).length;
  const totals = [
    { count: models.length, label: 'Models', state: {} },
    { count: models.filter(hasProblems).length, label: 'With problems', state: { show: 'problems' }, tone: 'error' },
    { count: countUsage('used'), label: 'Textures used', state: { list: 'textures', show: 'used' } },
    { count: countUsage('missing'), label: 'Missing', state: { list: 'textures', show: 'missing' }, tone: 'warning' },
    { count: countUsage('unused'), label: 'Unused', state: { list: 'textures', show: 'unused' } },
  ];
  for (const { count, label, state, tone = '' } of totals) {
    if (count > 0) {
      const number = element('strong', {}, countFormat.format(count));
      byId('totals').append(element('a', { href: addressOf(state), className: tone }, number, label));
    }
  }
}

function showChoices(menu, choices) {
  menu.replaceChildren(...choices.map(({ key, label }) => new Option(label, key)));
}

function showStatus({ list, filter, usedTexture, items }) {
  const total = counted(list.items.length, list.noun);
  const status = byId('status');
  status.textContent = items.length === list.items.length ? total : `${countFormat.format(items.length)} of ${total}`;
  if (usedTexture) {
    const textureLink = element('a', { href: detailsAddress(usedTexture) }, usedTexture.name);
    status.append(' with the texture ', textureLink, ' · ', element('a', { href: '#' }, 'Show all'));
  }
  if (list === TEXTURE_LIST && filter.key === 'unused') {
    status.append('. No model names these, but the actions of a world may still use them.');
  }
}

function showList(state) {
  const previousList = selection?.list;
  selection = select(state);
  const { list, filter, order, items } = selection;
  if (list !== previousList) {
    byId('models-tab').ariaCurrent = list === MODEL_LIST ? 'page' : null;
    byId('textures-tab').ariaCurrent = list === TEXTURE_LIST ? 'page' : null;
    showChoices(byId('show'), list.filters);
    showChoices(byId('sort'), list.orders);
  }
  byId('show').value = filter.key;
  byId('sort').value = order.key;
  searchField.placeholder = list.hint;
  searchField.value = state.search ?? '';
  byId('empty').hidden = items.length > 0;
  byId('reset').href = addressOf({ list: list.key });
  showStatus(selection);

  cardList.replaceChildren();
  showCards(BATCH_CARDS);
  const headerHeight = document.querySelector('header').offsetHeight;
  scrollTo(0, Math.min(scrollY, headerHeight));
}

/** Adds cards until there are `count`, or all. */
function showCards(count) {
  const makeCard = selection.list === MODEL_LIST ? modelCard : textureCard;
  for (const item of selection.items.slice(cardList.children.length, count)) {
    cardList.append(element('li', {}, makeCard(item)));
  }
  moreButton.hidden = cardList.children.length === selection.items.length;
  // Observing anew reports the button again if it is still near, as on a very large screen.
  endObserver.disconnect();
  endObserver.observe(moreButton);
}

function focusCard(position) {
  if (position >= 0 && position < selection.items.length) {
    showCards(position + 1);
    cardList.children[position].firstChild.focus();
  }
}

/** The item that many places from the open one in the list, if there is one. */
function neighbour(step) {
  const position = selection.items.indexOf(openItem);
  return position < 0 ? undefined : selection.items[position + step];
}

function showDetails(state) {
  const model = modelsById.get(state.model);
  const closedItem = openItem;
  openItem = model ?? texturesById.get(state.texture);
  document.title = openItem ? `${openItem.name} · ${pageTitle}` : pageTitle;
  if (!openItem) {
    dialog.close();
    // A link may lead to an item far down the list. Making all the cards up to it would take seconds.
    const position = selection.items.indexOf(closedItem);
    if (position < cardList.children.length + BATCH_CARDS) {
      focusCard(position);
    }
    return;
  }
  const parts = model ? modelDetails(model) : textureDetails(openItem);
  byId('details-title').textContent = openItem.name;
  byId('details-body').replaceChildren(...parts.filter(Boolean));
  byId('previous').disabled = !neighbour(-1);
  byId('next').disabled = !neighbour(1);
  if (!dialog.open) {
    dialog.showModal();
  }
  dialog.scrollTop = 0;
  byId('details-title').focus();
}

function followAddress() {
  const state = readState();
  const address = addressOf(listPartOf(state));
  if (address !== listAddress) {
    listAddress = address;
    showList(state);
  }
  showDetails(state);
}

/** Changes the address without adding a step to the history. */
function replaceAddress(address) {
  history.replaceState(null, '', address);
  followAddress();
}

function applyControls() {
  const controls = { search: searchField.value, show: byId('show').value, sort: byId('sort').value };
  replaceAddress(addressOf({ ...readState(), ...controls }));
}

function stepDetails(step) {
  const item = neighbour(step);
  if (item) {
    replaceAddress(detailsAddress(item));
  }
}

function closeDetails() {
  replaceAddress(listAddress);
}

function moveAmongCards(event) {
  const position = [...cardList.children].indexOf(event.target.parentElement);
  const columns = getComputedStyle(cardList).gridTemplateColumns.split(' ').length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (step) {
    event.preventDefault();
    focusCard(Math.min(position + step, selection.items.length - 1));
  }
}

function handleKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) {
    return;
  }
  if (dialog.open) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) {
      stepDetails(step);
    }
  } else if (event.target === searchField) {
    if (event.key === 'Enter' || event.key === 'ArrowDown') {
      event.preventDefault();
      applyControls();
      focusCard(0);
    }
  } else if (event.key === '/') {
    event.preventDefault();
    searchField.focus();
    searchField.select();
  } else if (cardList.contains(event.target)) {
    moveAmongCards(event);
  }
}

let searchTimer;
searchField.addEventListener('input', () => {
  clearTimeout(searchTimer);
  searchTimer = setTimeout(applyControls, DEBOUNCE_MILLISECONDS);
});
byId('show').addEventListener('change', applyControls);
byId('sort').addEventListener('change', applyControls);
moreButton.addEventListener('click', () => focusCard(cardList.children.length));
byId('previous').addEventListener('click', () => stepDetails(-1));
byId('next').addEventListener('click', () => stepDetails(1));
byId('close').addEventListener('click', closeDetails);
dialog.addEventListener('cancel', (event) => {
  event.preventDefault();
  closeDetails();
});
// A click on the backdrop has the dialog itself as its target.
dialog.addEventListener('click', (event) => {
  if (event.target === dialog) {
    closeDetails();
  }
});
addEventListener('keydown', handleKey);
addEventListener('hashchange', followAddress);

showTotals();
followAddress();
