# shellcheck shell=bash
# What the boards' emulate scripts share.

# The options for a CPU that has the extensions of ISA and no others.
qemu_cpu() {
    local bare=rv32,zba=false,zbb=false,zbc=false,zbs=false,h=false
    case $1 in
    rv32i) echo "$bare,m=false,a=false,c=false,f=false,d=false" ;;
    rv32emac) echo "$bare,e=true,i=false,f=false,d=false" ;;
    rv32imac) echo "$bare,f=false,d=false" ;;
    rv32imafc) echo "$bare,d=false" ;;
    rv32imafdc) echo "$bare" ;;
    *)
        echo "There is no ISA \"$1\": name one of the files in cross/, such as rv32imac." >&2
        return 2
        ;;
    esac
}

# Sets `firmware`, and `qemu_options` from all the other arguments.
qemu_parse_arguments() {
    local isa=rv32imac clock=shift=4,sleep=on uart=stdio,id=uart cpu
    while [[ ${1-} == --* ]]; do
        case $1=${2-} in
        --isa=*) isa=$2 ;;
        --time=real) clock=shift=4,sleep=on ;;
        --time=counted) clock=shift=0,sleep=off ;;
        --log=*) uart+=,logfile=${2//,/,,} ;;
        *) break ;;
        esac
        shift 2
    done
    if [[ ! -f ${1-} ]]; then
        echo "usage: $0 --isa ISA [--time real|counted] [--log FILE] FIRMWARE.elf [QEMU OPTION...]" >&2
        exit 2
    fi
    cpu=$(qemu_cpu "$isa")
    # shellcheck disable=SC2034 # the caller reads it
    firmware=$1
    qemu_options=(-chardev "$uart" -serial chardev:uart -cpu "$cpu" -icount "$clock" "${@:2}")
}

qemu_exec() {
    if ! command -v qemu-system-riscv32 >/dev/null; then
        echo "qemu-system-riscv32 is missing: install it (on Debian, qemu-system-misc)." >&2
        exit 127
    fi
    exec qemu-system-riscv32 -nodefaults -nic none -display none "$@" "${qemu_options[@]}"
}
