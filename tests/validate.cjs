// Runs the Khronos validator on .glb files. Prints each error, and then how many files have none.
const fs = require('node:fs');
const validator = require('gltf-validator');

const SEVERITY_ERROR = 0;

async function main(files) {
  let validFiles = 0;
  for (const file of files) {
    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)));
    const errors = report.issues.messages.filter((message) => message.severity === SEVERITY_ERROR);
    for (const error of errors) {
      console.log(file, error.code, error.pointer, error.message);
    }
    if (errors.length === 0) {
      validFiles += 1;
    }
  }
  console.log(`${validFiles} valid`);
}

main(process.argv.slice(2));
