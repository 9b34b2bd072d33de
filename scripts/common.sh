# Shared by the other scripts, which source it.

cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Tools that the scripts install go here, outside the repository.
tools="${XDG_CACHE_HOME:-$HOME/.cache}/rwxview-tools"

# What the program itself needs to open a window and draw without a graphics card.
runtime_packages=(libx11-6 libx11-xcb1 libxcb1 libxcursor1 libxi6 libxkbcommon0 libxkbcommon-x11-0
    libvulkan1 mesa-vulkan-drivers libegl1 libegl-mesa0 libgl1-mesa-dri zenity)

# Installs those of the named Debian packages that are missing.
need_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This system has no dpkg, so nothing is installed. On Debian this needs: $*"
        return
    fi
    local missing=() package root=()
    for package in "$@"; do
        [[ "$(dpkg-query -W -f '${Status}' "$package" 2>/dev/null)" == *"ok installed"* ]] || missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    echo "Installing Debian packages: ${missing[*]}"
    [[ $EUID -eq 0 ]] || root=(sudo)
    "${root[@]}" apt-get update -qq
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs npm packages among the tools.
need_npm() {
    command -v npm >/dev/null || need_packages nodejs npm
    mkdir -p "$tools"
    npm install --silent --no-audit --no-fund --prefix "$tools" "$@"
}
