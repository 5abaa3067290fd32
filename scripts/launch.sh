# shellcheck shell=bash
# Builds the release programs if need be, then runs one. Sourced by judge, judged and stage.sh.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$root/build/release

is_current() {
    [[ -f $build/built ]] &&
        [[ -z $(find "$root"/{judge,packaging,sandbox,meson.build,scripts} -newer "$build/built" -print -quit) ]]
}

build_release() {
    # shellcheck source=scripts/packages.sh
    source "$root/scripts/packages.sh"
    local tool languages=()
    for tool in "${!LANGUAGE_PACKAGES[@]}"; do
        command -v "$tool" >/dev/null || languages+=("${LANGUAGE_PACKAGES[$tool]}")
    done
    # Without some language the judge still works, and says so when it is needed.
    install_packages "${BUILD_PACKAGES[@]}" "${languages[@]}" || all_installed "${BUILD_PACKAGES[@]}" || return
    mkdir -p "$build" || return
    (
        flock 9 || exit
        is_current && exit
        echo "Building in $build" >&2
        touch "$build/building"
        if ! { { [[ -f $build/build.ninja ]] || meson setup "$build" "$root"; } &&
            ninja -C "$build"; } </dev/null >"$build/log" 2>&1; then
            cat "$build/log" >&2
            exit 1
        fi
        mv "$build/building" "$build/built"
    ) 9>"$root/build/lock"
}

launch() {
    local program=$1
    shift
    is_current || build_release || exit 3
    JUDGE_BUNDLED_DIR=${JUDGE_BUNDLED_DIR:-$root} exec "$build/judge/$program" "$@"
}
