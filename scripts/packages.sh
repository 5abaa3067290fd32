# shellcheck shell=bash
# The Debian packages that each job needs, and their installation. Sourced, not run.

# shellcheck disable=SC2034 # Used by the scripts that source this file.
BUILD_PACKAGES=(
    gcc g++ libc6-dev meson ninja-build pkg-config python3
    libglib2.0-dev libjansson-dev libseccomp-dev libsodium-dev libyajl-dev zlib1g-dev
    libcurl4-openssl-dev libmicrohttpd-dev libnats-dev libsqlite3-dev
    libjs-codemirror libjs-katex libmd4c-dev libmd4c-html0-dev
    libexpat1-dev libtomlplusplus-dev libyaml-dev libzip-dev
)

# The other languages, by their command. The bundled problems have solutions in all of them.
# shellcheck disable=SC2034
declare -gA LANGUAGE_PACKAGES=(
    [go]=golang-go [javac]=default-jdk-headless [node]=nodejs [pypy3]=pypy3 [rustc]=rustc-web
)

# The secondary languages, which only `scripts/test languages` installs.
# shellcheck disable=SC2034
SECONDARY_PACKAGES=(
    fp-compiler fp-units-fcl fp-units-rtl gawk gfortran ghc libghc-vector-dev gnat guile-3.0 kotlin
    ldc lua5.4 mono-mcs libmono-system-numerics4.0-cil nim node-typescript
    ocaml-nox libnum-ocaml-dev libzarith-ocaml-dev perl php-cli php-bcmath php-gmp php-mbstring
    ruby sbcl
)

# Those that Debian lacks or has too old, by the folder in which the language files look for them.
# The tests' Zig program needs this version of Zig's library.
declare -gA CONDA_PACKAGES=(
    [dotnet]=dotnet-sdk [julia]=julia [kotlin]=kotlin [python2]=python=2.7 [zig]=zig=0.15
    [python3]=python # the newest, for the test of warm starts
)

# shellcheck disable=SC2034
TEST_PACKAGES=(
    check git nats-server openssl
    black clang-format clang-tidy flake8 mypy shellcheck
    python3-pytest python3-pytest-xdist
    chromium chromium-driver eslint fonts-nanum python3-jsonschema python3-nacl python3-selenium
    ccache dpkg-dev fish patchelf zsh
    pandoc poppler-utils
)

# Debian lacks axe-core, which checks that the page is accessible.
AXE_VERSION=4.14.1

# shellcheck disable=SC2034
DEB_PACKAGES=(dpkg-dev)

# shellcheck disable=SC2034
ARCHIVE_PACKAGES=(patchelf)

# shellcheck disable=SC2034
ARM64_PACKAGES=(g++-aarch64-linux-gnu mmdebstrap qemu-user)

# shellcheck disable=SC2034
FUZZ_PACKAGES=(check clang libclang-rt-14-dev)

is_installed() {
    dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null
}

all_installed() {
    local package
    for package in "$@"; do
        is_installed "$package" || return
    done
}

# Installs those of the given packages that are missing, or says what to type and fails.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian. If the build fails, install your system's form of: $*" >&2
        return 0
    fi
    local missing=() package as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    if ((EUID == 0)) || command -v sudo >/dev/null; then
        # One unreachable source fails the update, though the packages may still be had.
        "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2 && return 0
    fi
    echo "Cannot install the missing packages. As root, run:" >&2
    echo "    apt-get update && apt-get install ${missing[*]}" >&2
    return 1
}

# Installs those of CONDA_PACKAGES that are missing, or says what to type and fails.
install_conda_packages() {
    local name folder micromamba create as_root=()
    ((EUID == 0)) || as_root=(sudo)
    for name in "${!CONDA_PACKAGES[@]}"; do
        folder=/opt/judge-languages/$name
        [[ ! -e $folder/conda-meta/history ]] || continue
        create=(create -q -y -p "$folder" --override-channels -c conda-forge "${CONDA_PACKAGES[$name]}")
        echo "Installing ${CONDA_PACKAGES[$name]} in $folder" >&2
        micromamba=$(command -v micromamba) &&
            "${as_root[@]}" "$micromamba" "${create[@]}" </dev/null >&2 && continue
        echo "Cannot install it. Get micromamba, and as root, run:" >&2
        echo "    micromamba ${create[*]}" >&2
        return 1
    done
}

# Installs axe-core below build/npm, where the browser tests look for it.
install_axe() {
    grep -qsF "\"version\": \"$AXE_VERSION\"" build/npm/node_modules/axe-core/package.json && return
    command -v npm >/dev/null || install_packages npm || return
    echo "Installing axe-core $AXE_VERSION in build/npm" >&2
    npm install --prefix build/npm --no-save --ignore-scripts --no-audit --no-fund --loglevel error \
        "axe-core@$AXE_VERSION" </dev/null >&2
}
