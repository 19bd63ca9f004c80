# shellcheck shell=bash
# Installs packages with the system's package manager. Scripts name them as Debian does, and
# packages.txt translates. Like common.sh, this must run in macOS's bash 3.2 with BSD's tools.

package_table=$(dirname "${BASH_SOURCE[0]}")/packages.txt

has() {
    command -v "$1" >/dev/null
}

# A column of the table, or "unknown".
package_manager() {
    if [ -n "${MSYSTEM:-}" ] && has pacman; then
        echo msys2
    elif has apt-get && has dpkg-query; then
        echo apt
    elif has dnf; then
        echo dnf
    elif has pacman; then
        echo pacman
    elif has brew; then
        echo brew
    else
        echo unknown
    fi
}

# packages_for JOB
packages_for() {
    local job apt
    while read -r job apt _; do
        [ "$job" != "$1" ] || echo "$apt"
    done <"$package_table"
}

# package_name MANAGER DEBIAN'S NAME: that system's name for it, "-" or "none".
package_name() {
    local job apt dnf pacman msys2 brew
    # shellcheck disable=SC2034 # Each column is read through the manager's name.
    while read -r job apt dnf pacman msys2 brew; do
        if [ "$job" != "#" ] && [ "$apt" = "$2" ]; then
            echo "${!1}"
            return
        fi
    done <"$package_table"
    if [ "$1" = apt ]; then echo "$2"; else echo none; fi
}

# is_installed MANAGER NAME. A package that stands in for the named one counts, as sdl2-compat does.
is_installed() {
    case $1 in
    apt) [ "$(dpkg-query --show --showformat='${db:Status-Status}\n' "$2" 2>/dev/null | head -n 1)" = installed ] ;;
    dnf) rpm --query --whatprovides "$2" >/dev/null 2>&1 ;;
    pacman | msys2) pacman --deptest "$2" >/dev/null ;;
    brew)
        # Asking brew itself about each package would take a second apiece.
        brew_prefix=${brew_prefix:-$(brew --prefix)}
        [ -e "$brew_prefix/opt/$2" ] || [ -e "$brew_prefix/Caskroom/$2" ]
        ;;
    esac
}

# run_installer MANAGER NAME...
run_installer() {
    local manager=$1 installer as_root=
    shift
    case $manager in
    apt) installer="apt-get install" ;;
    dnf) installer="dnf install" ;;
    pacman | msys2) installer="pacman -S --needed" ;;
    brew) installer="brew install" ;;
    esac
    # MSYS2 and Homebrew belong to their user.
    if [ "$manager" != msys2 ] && [ "$manager" != brew ] && [ "$(id -u)" -ne 0 ]; then
        if ! has sudo; then
            [ "$manager" != apt ] || installer="apt-get update && $installer"
            say "Packages are missing, and there is no sudo. As root, run:"
            say "    $installer $*"
            return 1
        fi
        as_root=sudo
    fi

    say "Installing with ${as_root:+sudo }${installer%% *}: $*"
    case $manager in
    apt)
        $as_root apt-get update -qq || say "Some package lists could not be updated."
        $as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get -o DPkg::Lock::Timeout=300 install -y -qq --no-install-recommends --no-remove "$@"
        ;;
    dnf) $as_root dnf install -y --setopt=install_weak_deps=False "$@" ;;
    pacman | msys2)
        # New lists without an upgrade can break such a system, and to upgrade is its owner's choice.
        $as_root pacman -S --needed --noconfirm "$@" || {
            say "If pacman's lists are out of date, run '${as_root:+sudo }pacman -Syu' and try again."
            return 1
        }
        ;;
    brew) brew install "$@" ;;
    esac >&2
}

# install_packages DEBIAN'S NAME...: installs those that are missing, and then sets installed_packages.
install_packages() {
    local manager package name prefix='' missing=() unknown=()
    manager=$(package_manager)
    if [ "$manager" = unknown ]; then
        say "This system has no apt, dnf, pacman or Homebrew. If the build fails, install its equivalents of: $*"
        return
    elif [ "$manager" = msys2 ]; then
        if [ -z "${MINGW_PACKAGE_PREFIX:-}" ]; then
            say "This shell, $MSYSTEM, does not build programs for Windows. Use MSYS2's UCRT64 shell."
            return 1
        fi
        prefix=$MINGW_PACKAGE_PREFIX-
    fi
    for package in "$@"; do
        name=$(package_name "$manager" "$package")
        if [ "$name" = none ]; then
            # The build downloads Dear ImGui if it finds none.
            [ "$package" = libimgui-dev ] || unknown+=("$package")
        elif [ "$name" != - ] && ! is_installed "$manager" "$prefix$name"; then
            missing+=("$prefix$name")
        fi
    done
    [ ${#unknown[@]} -eq 0 ] || say "If the next step fails, install this system's equivalents of: ${unknown[*]}"
    [ ${#missing[@]} -gt 0 ] || return 0
    # shellcheck disable=SC2034 # common.sh reads it.
    installed_packages=yes
    run_installer "$manager" "${missing[@]}"
}
