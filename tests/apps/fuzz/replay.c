/* Stands in for libFuzzer: runs a target on each file of a folder, and prints TAP. */

#include "fuzz.h"

#include <glob.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    glob_t files;

    if (argc != 2 || chdir(argv[1]) != 0 || glob("*", 0, NULL, &files) != 0) {
        fprintf(stderr, "usage: %s FOLDER, with at least one input in it\n", argv[0]);
        return 2;
    }
    puts("1..1");
    for (size_t i = 0; i < files.gl_pathc; i++) {
        static uint8_t data[1 << 16];
        FILE *file = fopen(files.gl_pathv[i], "rb");

        /* First, so that the last name printed is that of the input that fails. */
        printf("# %s\n", files.gl_pathv[i]);
        fflush(stdout);
        CHECK(file);

        size_t size = fread(data, 1, sizeof data, file);

        CHECK(feof(file));
        fclose(file);
        LLVMFuzzerTestOneInput(data, size);
    }
    printf("ok 1 all %zu inputs keep every property\n", files.gl_pathc);
    globfree(&files);
    return 0;
}
