// Times three-rwx-loader's warm parse of a script, or of a folder of scripts: loader.mjs PATH.
// It prints the seconds and the number of triangles, or two zeros if the loader fails.
import fs from 'node:fs';
import path from 'node:path';
import RWXLoader from 'three-rwx-loader';

const WARM_UP_FILES = 100;
const FEWEST_RUNS = 4;
const TIME_BUDGET_MS = 2000;

// The loader warns about each line that it cannot read, and printing that is not the work to be timed.
console.warn = () => {};

function parse(text) {
  let model;
  const loader = new RWXLoader().setEnableTextures(false);
  const start = performance.now();
  loader.parse('model', text, '', (parsed) => {
    model = parsed;
  });
  const seconds = (performance.now() - start) / 1000;

  let triangles = 0;
  model.traverse((node) => {
    if (node.isMesh) {
      triangles += node.geometry.index.count / 3;
    }
  });
  return { seconds, triangles };
}

// A folder is timed once, as a whole, after some of its files have warmed the loader up.
function timeFolder(folder) {
  const texts = fs.readdirSync(folder).map((name) => fs.readFileSync(path.join(folder, name), 'utf8'));
  for (const text of texts.slice(0, WARM_UP_FILES)) {
    parse(text);
  }
  const total = { seconds: 0, triangles: 0 };
  for (const text of texts) {
    const run = parse(text);
    total.seconds += run.seconds;
    total.triangles += run.triangles;
  }
  return total;
}

// A file's time is that of its fastest run.
function timeFile(file) {
  const text = fs.readFileSync(file, 'utf8');
  const start = performance.now();
  let fastest = parse(text);
  for (let runs = 1; runs < FEWEST_RUNS || performance.now() - start < TIME_BUDGET_MS; runs++) {
    const run = parse(text);
    if (run.seconds < fastest.seconds) {
      fastest = run;
    }
  }
  return fastest;
}

try {
  const input = process.argv[2];
  const { seconds, triangles } = fs.statSync(input).isDirectory() ? timeFolder(input) : timeFile(input);
  console.log(seconds, triangles);
} catch {
  console.log(0, 0);
}
