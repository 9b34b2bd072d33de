// Runs the Khronos validator on .glb files. Prints each error, and then how many files have none.
const fs = require('node:fs');
const validator = require('gltf-validator');

(async () => {
  let valid = 0;
  for (const file of process.argv.slice(2)) {
    const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)));
    const errors = issues.messages.filter((message) => message.severity === 0);
    errors.forEach(({ code, pointer, message }) => console.log(file, code, pointer, message));
    valid += errors.length === 0;
  }
  console.log(`${valid} valid`);
})();
