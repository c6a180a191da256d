# vscode                 packages the extension for VS Code, as build/packages/rondo.vsix
need_extension_packages
mkdir -p "$root/build/packages"
cd "$root/editors/vscode" || exit
npx --yes @vscode/vsce@3.6.0 package --allow-missing-repository --skip-license \
    --out "$root/build/packages/rondo.vsix" >&2
