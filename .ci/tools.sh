# shellcheck shell=bash
# Installs the outside programs that several checks use, where the next run finds them again.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/levelloom-ci

use_python_tools() {
  PATH=$tools/python/bin:$PATH
  [[ -x $tools/python/bin/pip ]] || python3 -m venv "$tools/python"
  pip install --quiet --disable-pip-version-check \
    'jsonschema==4.*' 'types-jsonschema==4.*' 'pillow==11.*' 'mypy==1.*' 'ruff==0.12.*' 'gdtoolkit==4.*' \
    'pytiled_parser==2.2.*' setuptools zstandard
}

lint_python() {
  ruff check --no-cache "$1"
  ruff format --no-cache --check --line-length 100 "$1"
  # Checks that run side by side share mypy's cache.
  flock "$tools/mypy.lock" mypy --strict --cache-dir "$tools/mypy" "$1"
}

# Lints a folder's Python and GDScript.
lint_scripts() {
  lint_python "$1"
  gdlint "$1"
}

# Prints the folder of a Rust from conda-forge, which has the standard libraries of other targets.
cross_rust() {
  local version=1.96 rust=$tools/cross-rust
  local libraries=(rust-std-{x86_64-pc-windows-msvc,aarch64-apple-darwin,wasm32-unknown-unknown})
  [[ -x $rust/bin/cargo ]] || micromamba create --yes --quiet --prefix "$rust" --channel conda-forge \
    "rust=$version" "${libraries[@]/%/=$version}" binaryen >&2 || return
  echo "$rust/bin"
}

# Prints Godot's path. It comes from Debian's rolling release, which may not install on some days.
find_godot() {
  if [[ ! -x $tools/godot/bin/godot ]] && ! ../shared/get-godot "$tools/godot" >"$tools/godot.log" 2>&1; then
    echo "Godot could not be downloaded:" >&2
    tail -n 3 "$tools/godot.log" >&2
    return 1
  fi
  echo "$tools/godot/bin/godot"
}
