/* The CPU starts at 0, with its stack pointer set. The image holds all sections, so nothing is copied or cleared. */
SECTIONS {
    .image 0 : { KEEP(*(.text.reset)) *(.text* .rodata* .srodata* .data* .sdata* .sbss* .bss*) . = ALIGN(4); }
    ASSERT(. <= 62K, "the firmware leaves no room for its stack")
}
