// Uses a catalogue in Chromium, from disk, as a visitor would. tests/all/commands/catalog.rs makes the site.
// The browser is the one that RWXVIEW_CHROMIUM names, or else `chromium` on PATH.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { chromium } = require('playwright-core');

const MANY_MODELS = 10000;

function findBrowser() {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
  const found = process.env.RWXVIEW_CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
  assert(found, 'install Chromium, or name it in RWXVIEW_CHROMIUM');
  return found;
}

/** Waits until the elements that a selector finds have these texts. */
async function expectTexts(page, selector, expected) {
  const hasTexts = ([selector, expected]) =>
    JSON.stringify([...document.querySelectorAll(selector)].map((element) => element.textContent)) === expected;
  await page.waitForFunction(hasTexts, [selector, JSON.stringify(expected)]).catch(() => {});
  assert.deepEqual(await page.locator(selector).allTextContents(), expected);
}

const expectCards = (page, names) => expectTexts(page, '#cards .name', names);
const expectDetails = (page, name) => expectTexts(page, 'dialog[open] h2', [name]);

async function namesStayText(page) {
  await expectCards(page, ['@@data@@ &amp; 100%', '<img src=x onerror=alert(1)>', 'Tür', 'wall_2', 'wall_10']);
  await page.waitForFunction(() => [...document.images].filter((image) => image.naturalWidth > 0).length === 5);
  await page.getByRole('link', { name: 'onerror' }).click();
  await expectTexts(page, 'dialog mark', ['<!--<script>']);
}

async function searchAndSort(page) {
  await page.getByLabel('Search').fill('TUR');
  await expectCards(page, ['Tür']);
  await page.getByLabel('Search').fill('texture:br*k');
  await expectCards(page, ['wall_2', 'wall_10']);
  await page.getByLabel('Sort').selectOption('Largest');
  await expectCards(page, ['wall_10', 'wall_2']);
  await page.getByLabel('Show').selectOption('Unknown command');
  await page.reload();
  await expectCards(page, ['wall_2']);
}

async function texturesLinkBothWays(page) {
  await page.getByRole('link', { name: 'wall_2' }).click();
  await expectTexts(page, 'dialog pre', ['3Colour <b>']);
  await page.locator('dialog').getByRole('link', { name: 'brick' }).click();
  await expectTexts(page, 'dialog .name', ['wall_2', 'wall_10']);
  await page.goBack();
  await expectDetails(page, 'wall_2');
  await page.getByLabel('Close').click();
  await page.getByRole('link', { name: 'Unused' }).click();
  await expectCards(page, ['spare']);
}

async function keyboardAlone(page) {
  await page.keyboard.type('/wall');
  for (const key of ['Enter', 'ArrowRight', 'Enter']) {
    await page.keyboard.press(key);
  }
  await expectDetails(page, 'wall_10');
  await page.keyboard.press('ArrowLeft');
  await expectDetails(page, 'wall_2');
  await page.keyboard.press('Escape');
  await expectTexts(page, '#cards :focus .name', ['wall_2']);
}

async function fitsOnAPhone(page) {
  await page.setViewportSize({ width: 320, height: 640 });
  const overflowOf = (selector) => page.locator(selector).evaluate((box) => box.scrollWidth - box.clientWidth);
  assert((await overflowOf('html')) <= 0);
  await page.getByRole('link', { name: 'onerror' }).click();
  await expectDetails(page, '<img src=x onerror=alert(1)>');
  assert((await overflowOf('dialog')) <= 0);
}

/** Opens a copy of the page in which the first model stands many times. */
async function manyModels(page, site) {
  const repeatFirstModel = (_, json) => {
    const first = JSON.parse(json).models[0];
    const models = Array.from({ length: MANY_MODELS }, (_, index) => ({ ...first, file: `copy${index}.rwx` }));
    return JSON.stringify({ models, textures: [] });
  };
  const html = fs.readFileSync(path.join(site, 'index.html'), 'utf8');
  const copy = path.join(site, 'many.html');
  fs.writeFileSync(copy, html.replace(/(?<=application\/json">)(.*?)(?=<\/script>)/, repeatFirstModel));
  await page.goto(pathToFileURL(copy).href);
  await expectTexts(page, '#status', ['10,000 models']);
  const firstCards = await page.locator('.card').count();
  assert(firstCards < MANY_MODELS / 10, 'only the cards near the top are made');
  await page.locator('footer').scrollIntoViewIfNeeded();
  await page.locator('.card').nth(firstCards).waitFor();
  await page.getByLabel('Search').fill('copy9999');
  await expectCards(page, ['copy9999']);
}

async function main(site) {
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    const page = await browser.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('dialog', (dialog) => faults.push(`a name ran as a script: ${dialog.message()}`));
    page.on('request', (request) => !/^(file|data):/.test(request.url()) && faults.push(request.url()));

    for (const check of [namesStayText, searchAndSort, texturesLinkBothWays, keyboardAlone, fitsOnAPhone, manyModels]) {
      await page.goto(pathToFileURL(path.join(site, 'index.html')).href);
      await check(page, site);
      assert.deepEqual(faults, [], check.name);
    }
    console.log('passed');
  } finally {
    await browser.close();
  }
}

main(process.argv[2]);
