// Times three-rwx-loader's warm parse. Prints one line for each path: its fastest seconds, then triangles.
// A folder is timed once, as a whole, after a few of its files have warmed the loader up.
import fs from 'node:fs';
import path from 'node:path';
import RWXLoader from 'three-rwx-loader';

console.warn = () => {};

function parse(text) {
  let model;
  const loader = new RWXLoader().setEnableTextures(false);
  const start = performance.now();
  loader.parse('model', text, '', (parsed) => (model = parsed));
  const seconds = (performance.now() - start) / 1000;
  let triangles = 0;
  model.traverse((node) => (triangles += node.isMesh ? node.geometry.index.count / 3 : 0));
  return { seconds, triangles };
}

function timeFolder(folder) {
  const texts = fs.readdirSync(folder).map((name) => fs.readFileSync(path.join(folder, name), 'utf8'));
  texts.slice(0, 100).forEach(parse);
  return texts.map(parse).reduce((a, b) => ({ seconds: a.seconds + b.seconds, triangles: a.triangles + b.triangles }));
}

function timeFile(file) {
  const text = fs.readFileSync(file, 'utf8');
  const runs = [];
  const start = performance.now();
  do runs.push(parse(text));
  while (runs.length < 4 || performance.now() - start < 2000);
  return runs.reduce((a, b) => (a.seconds < b.seconds ? a : b));
}

for (const name of process.argv.slice(2)) {
  try {
    const { seconds, triangles } = fs.statSync(name).isDirectory() ? timeFolder(name) : timeFile(name);
    console.log(seconds, triangles);
  } catch {
    console.log(0, 0);
  }
}
