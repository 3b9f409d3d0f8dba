/* What compiled C++ calls, without libstdc++. The names are the ABI's, for a 32-bit size_t. */

#include <baton/fault.h>

#include <stdlib.h>

#define PROVIDED BATON_ENTRY_POINT __attribute__((weak))

PROVIDED void *__dso_handle;

PROVIDED void __cxa_pure_virtual(void)
{
    baton_panic("a pure virtual function was called");
}

/* operator new, which has no exception to throw. */
PROVIDED void *_Znwj(size_t size)
{
    void *memory = malloc(size ? size : 1);

    if (!memory)
        baton_panic("no memory for operator new");
    return memory;
}

/* operator delete. */
PROVIDED void _ZdlPv(void *memory)
{
    free(memory);
}

PROVIDED void _ZdlPvj(void *memory, size_t size)
{
    (void)size;
    free(memory);
}

/* The same three for arrays. */
PROVIDED __attribute__((alias("_Znwj"))) void *_Znaj(size_t size);
PROVIDED __attribute__((alias("_ZdlPv"))) void _ZdaPv(void *memory);
PROVIDED __attribute__((alias("_ZdlPvj"))) void _ZdaPvj(void *memory, size_t size);
