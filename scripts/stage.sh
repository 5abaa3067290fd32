# shellcheck shell=bash
# What making the Debian package and making the archive have in common. Sourced, not run.

# shellcheck source=scripts/launch.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/launch.sh"
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

# stage FOLDER PACKAGE...: installs the packages, builds, and installs the judge in $work/prefix.
stage() {
    umask 022
    out=$(realpath -m "${1:-$root/build}")
    install_packages "${@:2}"
    is_current || build_release
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    # The programs and the pkg-config file find their parts from their own place.
    meson install --quiet --no-rebuild --strip -C "$build" --destdir "$work/installed" >&2
    mv "$work/installed/usr/local" "$work/prefix"
    # shellcheck disable=SC2034 # Used by the scripts that source this file.
    version=$("$work/prefix/bin/judge" --version | cut -d ' ' -f 2)
}

# Moves a file from $work to the FOLDER that stage was given, and prints its path.
publish() {
    mkdir -p "$out"
    mv "$work/$1" "$out/$1.part"
    mv "$out/$1.part" "$out/$1"
    echo "$out/$1"
}
