# shellcheck shell=bash
# Installing what the tools need, and making builds. All that this prints goes to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# Each is a Debian package and a command or file that shows it is there.
# shellcheck disable=SC2034 # the tools read it
build_packages=(
    gcc-riscv64-unknown-elf=riscv64-unknown-elf-gcc
    picolibc-riscv64-unknown-elf=picolibc.specs
    qemu-system-misc=qemu-system-riscv32
    python3-pyelftools=/usr/lib/python3/dist-packages/elftools
    meson=meson
    ninja-build=ninja
)

# shellcheck disable=SC2034
clang_packages=(clang-19=clang-19 lld-19=ld.lld-19 llvm-19=llvm-ar-19)

die() {
    echo "$(basename "$0"): $*" >&2
    exit 2
}

is_installed() {
    case $1 in
    /*) [[ -e $1 ]] ;;
    *.specs) [[ -f $(riscv64-unknown-elf-gcc -print-file-name="$1" 2>/dev/null) ]] ;;
    *) command -v "$1" >/dev/null ;;
    esac
}

# usage: install_missing PACKAGE=EVIDENCE...
install_missing() {
    local entry missing=() as_root=()
    for entry; do
        is_installed "${entry#*=}" || missing+=("${entry%%=*}")
    done
    ((${#missing[@]})) || return 0

    command -v apt-get >/dev/null ||
        die "install your system's equivalents of these Debian packages: ${missing[*]}"
    if [[ $(id -u) != 0 ]]; then
        command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get -qq update </dev/null >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq install --no-install-recommends "${missing[@]}" </dev/null >&2
}

# usage: require_choice WHAT CHOICE FILE...   where the files' names, less any suffix, are the choices
require_choice() {
    local names=("${@:3}")
    names=("${names[@]%/}") && names=("${names[@]##*/}") && names=("${names[@]%.*}")
    [[ $2 != *" "* && " ${names[*]} " == *" $2 "* ]] || die "there is no $1 \"$2\": choose from ${names[*]}"
}

# usage: configure NAME ISA[+COMPILER]|host [MESON OPTION...]   makes build/NAME, unless it is there already
configure() {
    local build=$root/build/$1 log cross=() compiler=gcc
    [[ $2 == *+* ]] && compiler=${2#*+}
    [[ $2 == host ]] || cross=(--cross-file "$root/cross/${2%+*}.ini" --cross-file "$root/cross/$compiler.ini")
    [[ -f $build/build.ninja ]] && return
    if ! log=$(meson setup "$build" "$root" "${cross[@]}" "${@:3}" 2>&1 </dev/null); then
        grep -A9 ERROR <<<"$log" | sed '/^$/,$d; s/.*ERROR: \(Problem encountered: \)\?//' >&2 || echo "$log" >&2
        rm -rf "$build"
        exit 2
    fi
}

# usage: compile NAME [NINJA TARGET...]
compile() {
    ninja -C "$root/build/$1" --quiet "${@:2}" </dev/null >&2
}
