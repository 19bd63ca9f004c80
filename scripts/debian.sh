# shellcheck shell=bash
# Debian's source packages and archives, reached as this system's apt reaches them. After common.sh.

# debian_archives FORMAT [FIELD...]: a line for each archive of Debian's that apt uses.
debian_archives() {
    local lines
    if [ "$(package_manager)" = apt ]; then
        lines=$(apt-get indextargets --format "$1" 'Identifier: Packages' 'Origin: Debian' \
            'Component: main' "${@:2}" | sort -u)
    fi
    if [ -z "${lines:-}" ]; then
        say "This needs Debian, with its package lists fetched by 'apt-get update'."
        return 1
    fi
    echo "$lines"
}

# apt with lists of its own, so that the system's configuration needs no deb-src line.
source_apt() {
    local folder=${root:?}/build-tools/apt
    apt-get -qq -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=- \
        -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder/cache" \
        -o "APT::Sandbox::User=$(id -un)" "$@"
}

update_source_lists() {
    local folder=$root/build-tools/apt
    mkdir -p "$folder/lists/partial" "$folder/cache/archives/partial"
    # shellcheck disable=SC2016 # apt fills these in.
    debian_archives 'deb-src $(REPO_URI) $(RELEASE) main' >"$folder/sources.list" && source_apt update
}

# fetch_source PACKAGE FOLDER: replaces the folder with the package's sources, Debian's patches applied.
fetch_source() (
    local download=$2.download release
    rm -rf "$2" "$download"
    mkdir -p "$download" && cd "$download" || exit
    if ! source_apt source "$1" >/dev/null 2>&1; then
        # Some mirrors carry the security archive's programs without their sources.
        release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
        say "The newest source of $1 cannot be fetched. Taking $release's own, which may lack security fixes."
        quietly source_apt source "$1/$release" || exit
    fi
    mv ./*/ "$2" && rm -r "$download"
)
