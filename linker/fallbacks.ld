/*
 * What C11 needs and picolibc may lack. Each is Baton's only if no object or library defines it: a
 * weak definition would keep the linker from looking in libraries.
 */

PROVIDE(open = baton_libc_unsupported);
PROVIDE(unlink = baton_libc_unsupported);
PROVIDE(rename = baton_libc_unsupported);
PROVIDE(close = baton_libc_close);
PROVIDE(lseek = baton_libc_lseek);
PROVIDE(read = baton_libc_read);
PROVIDE(write = baton_libc_write);
PROVIDE(times = baton_libc_times);
PROVIDE(fgetpos = baton_libc_fgetpos);
PROVIDE(fsetpos = baton_libc_fsetpos);
PROVIDE(mbrtoc16 = baton_libc_mbrtoc16);
PROVIDE(mbrtoc32 = baton_libc_mbrtoc32);
PROVIDE(c32rtomb = baton_libc_c32rtomb);
PROVIDE(fwide = baton_libc_fwide);
PROVIDE(fgetwc = baton_libc_fgetwc);
PROVIDE(getwchar = baton_libc_getwchar);
PROVIDE(ungetwc = baton_libc_ungetwc);
PROVIDE(fgetws = baton_libc_fgetws);
PROVIDE(fputwc = baton_libc_fputwc);
PROVIDE(putwchar = baton_libc_putwchar);
PROVIDE(fputws = baton_libc_fputws);
PROVIDE(wcstold = baton_libc_wcstold);
PROVIDE(wcsftime = baton_libc_wcsftime);
PROVIDE(wprintf = baton_libc_wprintf);
PROVIDE(fwprintf = baton_libc_fwprintf);
PROVIDE(swprintf = baton_libc_swprintf);
PROVIDE(vwprintf = baton_libc_vwprintf);
PROVIDE(vfwprintf = baton_libc_vfwprintf);
PROVIDE(vswprintf = baton_libc_vswprintf);
PROVIDE(wscanf = baton_libc_wscanf);
PROVIDE(fwscanf = baton_libc_fwscanf);
PROVIDE(swscanf = baton_libc_swscanf);
PROVIDE(vwscanf = baton_libc_vwscanf);
PROVIDE(vfwscanf = baton_libc_vfwscanf);
PROVIDE(vswscanf = baton_libc_vswscanf);
PROVIDE(c16rtomb = baton_libc_c32rtomb);
PROVIDE(getwc = baton_libc_fgetwc);
PROVIDE(putwc = baton_libc_fputwc);
