/*
 * Where every section goes, on any board. The board's memory map defines FLASH and RAM.
 *
 *   FLASH  code, constants, the template of thread-local data, the initial values of .data
 *   RAM    .noinit, stacks, .data, .bss, heap
 *
 * Stacks lie below all other data, so one that overruns does not reach the records that the report
 * is written from. A section that is not named here fails the link.
 */

ENTRY(_start)

PHDRS
{
    text PT_LOAD FLAGS(5); /* read and execute */
    stacks PT_LOAD FLAGS(6); /* read and write */
    data PT_LOAD FLAGS(6);
    tls PT_TLS;
}

SECTIONS
{
    .text : {
        KEEP(*(.baton_start))
        baton_never_blocks_start = .;
        *(.text.baton_never.blocks)
        baton_never_blocks_end = .;
        *(.text .text.*)
    } > FLASH :text

    .rodata : {
        *(.rodata .rodata.* .srodata .srodata.*)
    } > FLASH :text

    .init_array : ALIGN(4) {
        __init_array_start = .;
        KEEP(*(.preinit_array))
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
        KEEP(*(.init_array))
        __init_array_end = .;
    } > FLASH :text

    .fini_array : ALIGN(4) {
        __fini_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*)))
        KEEP(*(.fini_array))
        __fini_array_end = .;
        . = ALIGN(MAX(4, ALIGNOF(.tbss))); /* lld doesn't align .tdata for what follows it */
    } > FLASH :text

    /* Only a template: each task has a copy at the top of its stack, made a word at a time. */
    .tdata : ALIGN(4) {
        *(.tdata .tdata.*)
        . = ALIGN(4);
    } > FLASH :text :tls

    .tbss : ALIGN(4) {
        *(.tbss .tbss.* .tcommon)
        . = ALIGN(4);
    } > FLASH :text :tls

    __tdata_source = ADDR(.tdata);
    __tdata_size = SIZEOF(.tdata);
    __tbss_offset = SIZEOF(.tdata) ? ADDR(.tbss) - ADDR(.tdata) : 0;
    __tbss_size = SIZEOF(.tbss);
    __tls_size = __tbss_offset + __tbss_size;
    __tls_align = MAX(16, MAX(ALIGNOF(.tdata), ALIGNOF(.tbss)));

    /*
     * In no segment, so that a loader leaves it alone at reset. The report's stack lies between it
     * and the stacks that may overrun.
     */
    .noinit (NOLOAD) : {
        *(.noinit.baton_crash) /* first, so that other firmware finds it too */
        *(.noinit .noinit.*)
    } > RAM :NONE

    .stacks (NOLOAD) : ALIGN(16) {
        *(.bss.baton_report_stack)
        *(.bss.baton_stack.*)
        . = ALIGN(32) + 32; /* room for a guard */
        baton_irq_stack_bottom = .;
        . += baton_irq_stack_size + 16;
        . = ALIGN(MAX(16, MAX(ALIGNOF(.tdata), ALIGNOF(.tbss))));
        baton_irq_stack_top = . - 16;
        /* Handlers have thread-local data of their own, so they leave a task's errno alone. */
        . += (SIZEOF(.tdata) ? ADDR(.tbss) - ADDR(.tdata) : 0) + SIZEOF(.tbss);
    } > RAM :stacks

    .data : ALIGN(4) {
        __data_start = .;
        *(.ramfunc .data .data.*)
        __small_data_start = .;
        *(.sdata .sdata.*)
        . = ALIGN(4);
        __data_end = .;
    } > RAM AT > FLASH :data
    __data_source = LOADADDR(.data);

    /* The kernel's variables come first, where one instruction reaches them from gp. */
    .bss : AT(__data_source + ADDR(.bss) - __data_start) ALIGN(4) {
        __bss_start = .;
        *(.sbss.baton_* .bss.baton_levels)
        *(.sbss .sbss.* .scommon)
        *(.bss .bss.* COMMON)
        . = ALIGN(4);
        __bss_end = .;
        . = DEFINED(baton_loaded_heap) ? ABSOLUTE(ORIGIN(RAM) + LENGTH(RAM)) : ABSOLUTE(.);
    } > RAM :data
    __global_pointer$ = __small_data_start + 0x600;

    __heap_start = ALIGN(__bss_end, 16);
    __heap_end = ORIGIN(RAM) + LENGTH(RAM);

    baton_flash_used = __data_source + SIZEOF(.data) - ORIGIN(FLASH);
    baton_flash_total = LENGTH(FLASH);
    baton_ram_used = __bss_end - ORIGIN(RAM);
    baton_ram_total = LENGTH(RAM);

    /* Nothing unwinds at run time; debuggers read .debug_frame. */
    /DISCARD/ : { *(.eh_frame .eh_frame_hdr .note.GNU-stack) }

    /* The linker makes these even when they stay empty. */
    .dynamic_linking (INFO) : { *(.got .got.plt .plt .iplt .igot.plt) }
    .rela.dyn 0 : { *(.rela.*) }
    ASSERT(SIZEOF(.dynamic_linking) == 0, "Baton firmware is linked statically: compile without -fPIC")

    .symtab 0 : { *(.symtab) }
    .strtab 0 : { *(.strtab) }
    .shstrtab 0 : { *(.shstrtab) }
    .baton_notes 0 : { KEEP(*(.baton_notes)) }
    .comment 0 : { *(.comment) }
    .riscv.attributes 0 : { *(.riscv.attributes) }
    .debug_abbrev 0 : { *(.debug_abbrev) }
    .debug_addr 0 : { *(.debug_addr) }
    .debug_aranges 0 : { *(.debug_aranges) }
    .debug_frame 0 : { *(.debug_frame) }
    .debug_info 0 : { *(.debug_info) }
    .debug_line 0 : { *(.debug_line) }
    .debug_line_str 0 : { *(.debug_line_str) }
    .debug_loc 0 : { *(.debug_loc) }
    .debug_loclists 0 : { *(.debug_loclists) }
    .debug_macro 0 : { *(.debug_macro) }
    .debug_ranges 0 : { *(.debug_ranges) }
    .debug_rnglists 0 : { *(.debug_rnglists) }
    .debug_str 0 : { *(.debug_str) }
    .debug_str_offsets 0 : { *(.debug_str_offsets) }
}

ASSERT(__data_source % 4 == 0, "The initial values of .data are not word-aligned in flash")
