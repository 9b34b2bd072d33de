# A private X server and Wine prefix, and checks on them. scripts/test-wine sources this after common.sh.

# Starts both. They end, and the folder $work goes, when the script does.
start_wine() {
    need_packages "${runtime_packages[@]}" wine wine64 gcc-mingw-w64-x86-64-win32 fonts-liberation \
        xvfb xdotool x11-utils openbox imagemagick
    work=$(mktemp -d)
    trap stop_wine EXIT

    # Xvfb picks a free display, and writes its number once it is ready.
    Xvfb -displayfd 3 -noreset -screen 0 1600x1000x24 3>"$work/display" 2>/dev/null &
    x_server=$!
    wait_until test -s "$work/display"
    DISPLAY=":$(cat "$work/display")"
    export DISPLAY
    openbox >/dev/null 2>&1 &

    export WINEPREFIX="$work/prefix"
    export WINEDEBUG=-all
    # Wine would offer to download .NET and a browser, and would add entries to this user's own menus.
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    # Wine turns file names into UTF-16 by the locale.
    export LC_ALL=C.UTF-8
    mkdir "$WINEPREFIX"
    # A server that stays spares every command the start of Wine's services.
    wineserver --persistent
    wineboot --init >/dev/null 2>&1
    drive_c="$WINEPREFIX/drive_c"
    x86_64-w64-mingw32-gcc -shared -o "$drive_c/windows/system32/bcryptprimitives.dll" tests/process-prng.c

    # Wine links Documents and its like to this user's real folders, which no test is to touch.
    local link
    for link in "$drive_c"/users/*/*; do
        if [[ -L "$link" ]]; then
            rm "$link"
            mkdir "$link"
        fi
    done
}

stop_wine() {
    if [[ -d "$work/prefix" ]]; then
        WINEPREFIX="$work/prefix" wineserver --kill || true
        WINEPREFIX="$work/prefix" wineserver --wait
    fi
    # The window manager ends with its server.
    kill "$x_server"
    rm -rf "$work"
}

# Repeats a command until it succeeds, for a minute at most.
wait_until() {
    local deadline=$((SECONDS + 60))
    until "$@" >/dev/null 2>&1; do
        if [[ $SECONDS -ge $deadline ]]; then
            fail "gave up waiting for: $*"
        fi
        sleep 0.2
    done
}

fail() {
    echo "FAILED: $*" >&2
    if import -window root "$windows_target_dir/failure.png"; then
        echo "The screen is in $windows_target_dir/failure.png" >&2
    fi
    exit 1
}

# Fails unless a command succeeds.
expect() {
    "$@" || fail "$*"
}

not() {
    ! "$@"
}

# Whether a command prints this text, whatever its exit status is.
prints() {
    local text=$1
    shift
    local output
    output=$("$@" 2>&1 || true)
    if [[ "$output" != *"$text"* ]]; then
        echo "$output" >&2
        return 1
    fi
}

# Waits for a window whose title matches a regular expression, gives it the keyboard, and prints its id.
focus() {
    local title=$1
    wait_until xdotool search --onlyvisible --name "$title" windowactivate --sync
    xdotool getactivewindow
}

# Whether much of a window has exactly this colour, which is given as in #FF0000.
shows_color() {
    local window=$1
    local color=$2
    local pixels
    pixels=$(import -window "$window" bmp:- |
        convert - -fill black +opaque "$color" -fill white -opaque "$color" -format '%[fx:round(mean * w * h)]' info:)
    [[ "$pixels" -gt 10000 ]]
}

is_running() {
    local program=$1
    # The tasklist of Wine 8 prints nothing.
    prints "$program" wine winedbg --command 'info proc' 2>/dev/null
}
