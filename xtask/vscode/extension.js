// Tells VS Code how to start `rotor dap` and `vxcc`. It is packaged as it stands, with no build.

const fs = require("node:fs");
const vscode = require("vscode");

const BUILD_TASK = "build";
const USUAL_ROM = "game.bin";
// C or assembly, or the folder in which Vide and the Vectrex Academy keep their C.
const SIGN_OF_PROJECT = /\.(c|asm)$|^source$/i;

/**
 * @param {"path" | "vxccPath"} setting
 * @param {vscode.WorkspaceFolder | undefined} folder
 * @returns {string}
 */
function programPath(setting, folder) {
  return vscode.workspace.getConfiguration("rotor", folder).get(setting, "");
}

/**
 * @param {vscode.TaskDefinition} definition
 * @param {vscode.WorkspaceFolder} folder
 * @param {string} name
 * @returns {vscode.Task}
 */
function buildTask(definition, folder, name) {
  const cwd = folder.uri.fsPath;
  const files = definition.files ?? ["."];
  const output = definition.output ?? USUAL_ROM;

  // No shell reads these, and after `--` no file's name is taken for a flag.
  const flags = ["-g", ...(definition.args ?? []), "-o", output, "--", ...files];
  const execution = new vscode.ProcessExecution(programPath("vxccPath", folder), flags, { cwd });

  const task = new vscode.Task(definition, folder, name, "vxcc", execution, "$vxcc");
  task.group = vscode.TaskGroup.Build;
  task.presentationOptions = { reveal: vscode.TaskRevealKind.Silent, clear: true };
  return task;
}

/**
 * @param {vscode.WorkspaceFolder} folder
 * @returns {boolean}
 */
function isProject(folder) {
  return fs.readdirSync(folder.uri.fsPath).some((name) => SIGN_OF_PROJECT.test(name));
}

/** @type {vscode.TaskProvider} */
const tasks = {
  provideTasks() {
    const folders = vscode.workspace.workspaceFolders ?? [];
    const projects = folders.filter(isProject);
    return projects.map((folder) => buildTask({ type: "vxcc" }, folder, BUILD_TASK));
  },

  resolveTask(task) {
    const folder = task.scope;
    return typeof folder === "object" ? buildTask(task.definition, folder, task.name) : undefined;
  },
};

/** @type {vscode.DebugConfigurationProvider} */
const configurations = {
  // F5 in a folder with no launch.json gives an empty configuration.
  resolveDebugConfiguration(folder, configuration) {
    if (configuration.type || !folder) {
      return configuration;
    }
    return {
      ...configuration,
      type: "rotor",
      request: "launch",
      name: "Debug the cartridge",
      program: vscode.Uri.joinPath(folder.uri, USUAL_ROM).fsPath,
      preLaunchTask: `vxcc: ${BUILD_TASK}`,
    };
  },
};

/** @type {vscode.DebugAdapterDescriptorFactory} */
const adapters = {
  createDebugAdapterDescriptor({ workspaceFolder }) {
    const rotor = programPath("path", workspaceFolder);
    return new vscode.DebugAdapterExecutable(rotor, ["dap"], { cwd: workspaceFolder?.uri.fsPath });
  },
};

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  context.subscriptions.push(
    vscode.tasks.registerTaskProvider("vxcc", tasks),
    vscode.debug.registerDebugConfigurationProvider("rotor", configurations),
    vscode.debug.registerDebugAdapterDescriptorFactory("rotor", adapters),
  );
}

module.exports = { activate };
