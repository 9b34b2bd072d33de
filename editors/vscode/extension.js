// Starts `rwxview lsp`, which does all the work, colouring included, and adds the command "Open in rwxview".

const { spawn } = require("node:child_process");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// Windows looks for a program in the working folder first, so that must not be a folder of downloaded models.
const WORKING_FOLDER = __dirname;
const NEARBY_FILES = "**/*.{rwx,zip,gz,jpg,jpeg,png,bmp,gif,dds,RWX,ZIP,JPG,PNG,BMP}";

let client;

async function activate(context) {
  const watcher = vscode.workspace.createFileSystemWatcher(NEARBY_FILES);
  context.subscriptions.push(
    watcher,
    vscode.commands.registerCommand("rwxview.open", openInViewer),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("rwxview")) {
        await deactivate();
        await startServer(watcher);
      }
    }),
  );
  await startServer(watcher);
}

async function deactivate() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

async function startServer(watcher) {
  const { program, options } = readSettings();
  const server = { command: program, args: ["lsp", ...options], options: { cwd: WORKING_FOLDER } };
  client = new LanguageClient("rwxview", "rwxview", server, {
    documentSelector: [{ language: "rwx" }],
    synchronize: { fileEvents: watcher },
  });
  try {
    await client.start();
  } catch {
    await reportNotStarted(program);
  }
}

async function openInViewer(clicked) {
  const chosen = clicked ?? vscode.window.activeTextEditor?.document.uri;
  if (!chosen) {
    return;
  }
  // The viewer shows what is on disk.
  const document = await vscode.workspace.openTextDocument(chosen);
  if (document.isUntitled) {
    await vscode.window.showInformationMessage("Save the script as a file first.");
    return;
  }
  if (document.isDirty && !(await document.save())) {
    return;
  }
  const { program, options } = readSettings();
  const viewer = spawn(program, [...options, document.uri.fsPath], {
    cwd: WORKING_FOLDER,
    detached: true,
    stdio: "ignore",
  });
  viewer.on("error", () => reportNotStarted(program));
  viewer.on("exit", (status) => {
    if (status) {
      vscode.window.showErrorMessage(`rwxview ended with status ${status}. Run it in a terminal to see why.`);
    }
  });
  viewer.unref();
}

function readSettings() {
  const settings = vscode.workspace.getConfiguration("rwxview");
  return { program: settings.get("path") || "rwxview", options: settings.get("arguments") };
}

async function reportNotStarted(program) {
  const message = `${program} does not start. Install rwxview, or give its full path in the settings.`;
  if (await vscode.window.showErrorMessage(message, "Open settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "rwxview.path");
  }
}

module.exports = { activate, deactivate };
