// usage: ask_typescript.js TOOL PACKAGE. Prints what the compiler makes of each exported name.
const path = require("path");
const [tool, folder] = process.argv.slice(2);
const ts = require(path.join(tool, "node_modules/typescript"));
const manifest = require(path.join(folder, "package.json"));
const entry = path.join(folder, manifest.types || manifest.typings || "index.d.ts");
const program = ts.createProgram([entry], { strict: true, target: ts.ScriptTarget.ESNext, moduleResolution: ts.ModuleResolutionKind.Node10 });
const checker = program.getTypeChecker();
const table = {};

const isOwn = (symbol) =>
  symbol.declarations?.some((one) => one.getSourceFile().fileName.startsWith(folder));

function add(name, symbol, depth) {
  if (symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  table[name] = (symbol.declarations || []).map((one) => one.getText().replace(/\s+/g, "")).join();
  if (depth === 3) return;
  for (const type of [checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeOfSymbol(symbol)]) {
    const solid = checker.getNonNullableType(type);
    for (const part of solid.isUnion() ? solid.types : [solid])
      for (const member of checker.getPropertiesOfType(part))
        if (isOwn(member)) add(`${name}.${member.name}`, member, depth + 1);
        else table[`${name}.${member.name}`] ??= "built in";
  }
}

for (const symbol of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry))))
  add(`${manifest.name}.${symbol.name}`, symbol, 0);
console.log(JSON.stringify(table));
