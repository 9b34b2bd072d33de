# Cross-compiles for Windows on Debian. scripts/package and scripts/test-wine source this after common.sh.

windows_target=x86_64-pc-windows-gnu

# The toolchain may differ from the usual one, so its output is kept apart.
windows_target_dir="${CARGO_TARGET_DIR:-$PWD/target}/windows"

# Where the programs appear.
windows_programs="$windows_target_dir/$windows_target/release"

# Runs a cargo subcommand for Windows, in the release profile and with both programs.
windows_cargo() (
    local subcommand=$1
    shift
    local options=(--locked --release --features windows-package --target "$windows_target" --target-dir "$windows_target_dir")
    need_packages gcc-mingw-w64-x86-64-win32
    if [[ -d "$tools/rust-windows" ]] || ! rustup target add "$windows_target" 2>/dev/null; then
        use_conda_toolchain
        options+=(-Zbuild-std)
    fi
    cargo "$subcommand" "${options[@]}" "$@"
)

# Without rustup's standard library for Windows, this takes Rust from conda-forge and lets cargo build that library.
use_conda_toolchain() {
    local prefix="$tools/rust-windows"
    if [[ ! -d "$prefix" ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "Building for Windows needs \`rustup target add $windows_target\` to work, or else micromamba." >&2
            exit 1
        fi
        micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge rust=1.96.0 rust-src=1.96.0
    fi
    export PATH="$prefix/bin:$PATH"
    # -Zbuild-std is not stable yet.
    export RUSTC_BOOTSTRAP=1

    # Every program is linked with these two objects, which -Zbuild-std does not make.
    local objects="$prefix/lib/rustlib/$windows_target/lib"
    local name
    mkdir -p "$objects"
    for name in rsbegin rsend; do
        if [[ ! -f "$objects/$name.o" ]]; then
            rustc --target "$windows_target" --emit=obj -o "$objects/$name.o" \
                "$prefix/lib/rustlib/src/rust/library/rtstartup/$name.rs"
        fi
    done
}
