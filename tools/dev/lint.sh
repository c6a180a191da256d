# lint [PART...]         checks all the code, or one part: format, includes, tidy, rust, python, shell, editors
cd "$root" || exit
files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

lint_format() {
    need "clang-format-$llvm"
    files '*.cpp' '*.h' '*.c' | xargs -0 -P "$jobs" -n 100 "$(llvm_tool clang-format)" --dry-run --Werror
}

lint_includes() {
    need python3
    python3 tools/check_includes.py
}

# Each target is read as one file, since the headers that its sources share are most of the work.
lint_tidy() {
    need_libraries
    need_rust
    need_clang
    need "clang-tidy-$llvm" libbenchmark-dev libsimdjson-dev python3
    configure lint
    python3 - <<'PYTHON' | xargs -P "$jobs" -n 1 "$(llvm_tool clang-tidy)" -p build/lint --quiet
import json, os
sources = {entry["file"] for entry in json.load(open("build/lint/compile_commands.json"))}
ours = [path for path in sources if os.path.exists(path) and "/_deps/" not in path and "/build/peers/" not in path]
print("\n".join(sorted(ours, key=lambda path: "/Unity/" not in path)))
PYTHON
}

lint_rust() {
    need_rust
    if ! cargo clippy --version >/dev/null 2>&1; then
        if is_debian_12; then need rust-web-clippy rustfmt-web; else need rust-clippy rustfmt; fi
    fi
    local manifest
    while read -rd '' manifest; do
        cargo fmt --check --manifest-path "$manifest"
        cargo clippy --quiet --locked --manifest-path "$manifest" --target-dir build/clippy -- -D warnings
    done < <(files '*Cargo.toml')
}

lint_python() {
    need_python_tools ruff==0.14.0 mypy==1.18.2
    files '*.py' | xargs -0 ruff check --quiet
    files '*.py' | xargs -0 ruff format --quiet --diff
    files '*.py' ':!tests/lsp' | xargs -0 mypy --strict --no-error-summary
}

lint_editors() {
    need lua-check
    files '*.lua' | xargs -0 luacheck --quiet --globals vim -- >&2
    need_extension_packages
    npm run --prefix editors/vscode --silent lint
}

# The commands of ./dev are sourced, so shellcheck sees no shebang and not where `root` is set.
lint_shell() {
    need shellcheck
    files dev .ci/run '*.sh' '*.bash' | xargs -0 shellcheck -x -s bash -e SC2154
}

[ $# -gt 0 ] || set -- format includes python shell editors rust tidy
for part in "$@"; do
    declare -F "lint_$part" >/dev/null || fail "there is no lint part $part"
    say "lint: $part"
    "lint_$part"
done
