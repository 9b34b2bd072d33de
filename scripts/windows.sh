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
    if ! add_rustup_targets "$windows_target"; then
        use_conda_toolchain
        # Naming `test` in every build lets the tests and the package share their compiled dependencies.
        options+=(-Zbuild-std=std,panic_unwind,proc_macro,test)
    fi
    cargo "$subcommand" "${options[@]}" "$@"
)

# Without rustup's standard library for Windows, this takes Rust from conda-forge and lets cargo build that library.
use_conda_toolchain() {
    need_conda_rust rust-src
    # -Zbuild-std is not stable yet.
    export RUSTC_BOOTSTRAP=1

    # Every program is linked with these two objects, which -Zbuild-std does not make.
    local objects="$conda_rust/lib/rustlib/$windows_target/lib"
    local name
    mkdir -p "$objects"
    for name in rsbegin rsend; do
        if [[ ! -f "$objects/$name.o" ]]; then
            rustc --target "$windows_target" --emit=obj -o "$objects/$name.o" \
                "$conda_rust/lib/rustlib/src/rust/library/rtstartup/$name.rs"
        fi
    done
}
