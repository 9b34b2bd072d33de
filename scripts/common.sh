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
