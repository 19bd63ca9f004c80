# shellcheck shell=bash
# What the scripts share: the packages that each job needs, and building. scripts/run and
# scripts/test must run in macOS's bash 3.2, to which an empty array is an unset one.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

# shellcheck disable=SC2034,SC2207 # The scripts that source this file use these, and no name has a space.
{
    program_packages=($(packages_for program))
    test_packages=("${program_packages[@]}" $(packages_for test))
    lint_packages=("${test_packages[@]}" $(packages_for lint))

    # Repeats with flush-to-zero, and long sweeps through the program. Under the sanitizers .ci/run
    # leaves these to scripts/test-all.
    slow_tests='flush_to_zero|export/(loop|palette|pixel_art)|cli/(emitters|manual|scenes)|stepping'
    slow_tests+='|faults/(commands|monkey|saving|window)|world/contract|import/pools'
    slow_tests+='|(export|tutorials|starting|workspace|world)_session|player/recording$'
}

say() {
    printf '%s\n' "$*" >&2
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

# build FOLDER TARGET [CMAKE OPTION...]: then says what the build has left out.
build() {
    local folder=$root/$1 target=$2
    shift 2
    # What was left out last time may have been installed since.
    if [ ! -f "$folder/cmake_install.cmake" ] || [ $# -gt 0 ] || [ -s "$folder/left-out.txt" ] ||
        [ -n "${installed_packages:-}" ]; then
        say "Building in $folder"
        quietly cmake -S "$root" -B "$folder" ${1+"$@"} || return
        if grep -qs 'Dear ImGui' "$folder/left-out.txt" &&
            ! grep -qs '^SILLAGE_DOWNLOAD_IMGUI:BOOL=ON' "$folder/CMakeCache.txt"; then
            say "This system has no Dear ImGui that the editor can use, so CMake downloads its sources."
            # Its warning says why a download has failed.
            cmake -S "$root" -B "$folder" -DSILLAGE_DOWNLOAD_IMGUI=ON >/dev/null || return
        fi
    fi
    quietly cmake --build "$folder" --target "$target" --parallel "$(cores)" || return
    [ ! -s "$folder/left-out.txt" ] || cat "$folder/left-out.txt" >&2
}

# conda_forge NAME PACKAGE...: installs them in build-tools/NAME, unless that is there.
conda_forge() {
    local folder=$root/build-tools/$1
    shift
    [ ! -f "$folder/complete" ] || return 0
    if ! has micromamba; then
        say "This needs conda-forge's $*, and micromamba to install it. Put micromamba on PATH."
        return 1
    fi
    say "Installing with micromamba, in $folder: $*"
    rm -rf "$folder"
    quietly micromamba create --yes --quiet --prefix "$folder" --override-channels \
        --channel conda-forge "$@" && touch "$folder/complete"
}
