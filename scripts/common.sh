# Shared by the other scripts, which source it.

cd "$(dirname "${BASH_SOURCE[0]}")/.."

version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml | head -n 1)

# Tools that the scripts install go here, outside the repository.
tools="${XDG_CACHE_HOME:-$HOME/.cache}/rwxview-tools"

# What the program itself needs to open a window and draw without a graphics card.
runtime_packages=(libx11-6 libx11-xcb1 libxcb1 libxcursor1 libxi6 libxkbcommon0 libxkbcommon-x11-0
    libvulkan1 mesa-vulkan-drivers libegl1 libegl-mesa0 libgl1-mesa-dri zenity)

# Prints a command, then runs it.
step() {
    echo "== $*"
    "$@"
}

# Installs those of the named Debian packages that are missing.
need_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This system has no dpkg, so nothing is installed. On Debian this needs: $*"
        return
    fi
    local missing=()
    local package
    for package in "$@"; do
        if [[ "$(dpkg-query -W -f '${Status}' "$package" 2>/dev/null)" != *"ok installed"* ]]; then
            missing+=("$package")
        fi
    done
    if [[ ${#missing[@]} -eq 0 ]]; then
        return
    fi
    echo "Installing Debian packages: ${missing[*]}"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

as_root() {
    if [[ $EUID -eq 0 ]]; then
        "$@"
    else
        sudo "$@"
    fi
}

# Installs npm packages among the tools.
need_npm() {
    command -v npm >/dev/null || need_packages nodejs npm
    mkdir -p "$tools"
    npm install --silent --no-audit --no-fund --prefix "$tools" "$@"
}

conda_rust="$tools/rust-windows"

# Fails where rustup cannot add targets. Rust from conda-forge among the tools shows that it failed before.
add_rustup_targets() {
    [[ ! -d "$conda_rust" ]] && rustup target add "$@"
}

# Installs Rust from conda-forge among the tools, with the named packages of the same version, and puts it on PATH.
# This is for machines on which rustup cannot add a target.
need_conda_rust() {
    if ! command -v micromamba >/dev/null; then
        echo "This needs either \`rustup target add\` to work, or micromamba." >&2
        exit 1
    fi
    local action=create
    local package
    for package in rust "$@"; do
        if [[ -d "$conda_rust" ]]; then
            action=install
        fi
        if ! compgen -G "$conda_rust/conda-meta/$package-1.96.0-*.json" >/dev/null; then
            micromamba "$action" --quiet --yes --prefix "$conda_rust" --channel conda-forge "$package=1.96.0"
        fi
    done
    export PATH="$conda_rust/bin:$PATH"
}
