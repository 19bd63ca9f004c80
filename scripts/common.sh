# shellcheck shell=bash
# What the scripts share: the Debian packages that each job needs, installing them, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # The scripts that source this file use the lists.
{
    program_packages=(gcc g++ libc6-dev make cmake pkgconf libimgui-dev
        libsdl2-dev libsdl2-image-dev libsdl2-ttf-dev libcjson-dev fonts-inter
        libgif-dev libwebp-dev zlib1g-dev libexpat1-dev)
    test_packages=("${program_packages[@]}" libcmocka-dev python3 python3-numpy python3-pil fonts-dejavu-core
        xvfb xauth xdotool libgl1-mesa-dri
        git dpkg-dev file libgl-dev desktop-file-utils groff-base locales)
    lint_packages=("${test_packages[@]}" clang clang-format clang-tidy shellcheck
        libc6-dev-arm64-cross)
}

say() {
    printf '%s\n' "$*" >&2
}

is_installed() {
    [ "$(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | head -n 1)" = installed ]
}

install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "This system has no apt. If the build fails, install its equivalents of: $*"
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    if [ "$(id -u)" -ne 0 ]; then
        if ! command -v sudo >/dev/null; then
            say "Packages are missing, and there is no sudo. As root, run:"
            say "    apt-get update && apt-get install ${missing[*]}"
            return 1
        fi
        as_root=(sudo)
    fi
    say "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq >&2 || say "Some package lists could not be updated."
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -o DPkg::Lock::Timeout=300 install -y -qq --no-install-recommends --no-remove \
        "${missing[@]}" >&2
}

cores() {
    getconf _NPROCESSORS_ONLN
}

# Shows a command's output only if it fails, and leaves standard output to the program.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        say "$output"
        return 1
    }
}

# build FOLDER TARGET [CMAKE OPTION...]
build() {
    local folder=$root/$1 target=$2
    shift 2
    if [ ! -f "$folder/cmake_install.cmake" ] || [ $# -gt 0 ]; then
        say "Building in $folder"
        quietly cmake -S "$root" -B "$folder" "$@"
    fi
    quietly cmake --build "$folder" --target "$target" --parallel "$(cores)"
}
