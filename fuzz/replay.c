/* Stands in for libFuzzer's main: runs a target once on each file of a folder. */
#include <glob.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
__attribute__((weak)) int LLVMFuzzerInitialize(int *argc, char ***argv);

static bool replay(const char *path) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    /* Exactly the seed's size, so that AddressSanitizer sees a read past its end. */
    size_t size = (size_t)status.st_size;
    uint8_t *data = malloc(size > 0 ? size : 1);
    bool whole = data && fread(data, 1, size, file) == size;
    fclose(file);
    if (whole) {
        LLVMFuzzerTestOneInput(data, size);
    }
    free(data);
    return whole;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s FOLDER\n", argv[0]);
        return 2;
    }
    if (LLVMFuzzerInitialize) {
        LLVMFuzzerInitialize(&argc, &argv);
    }
    char pattern[4096];
    glob_t seeds;
    snprintf(pattern, sizeof pattern, "%s/*", argv[1]);
    if (glob(pattern, 0, NULL, &seeds) != 0) {
        fprintf(stderr, "%s: no seeds; add at least one\n", argv[1]);
        return 2;
    }
    int status = 0;
    for (size_t i = 0; i < seeds.gl_pathc; i++) {
        fprintf(stderr, "%s\n", seeds.gl_pathv[i]);
        if (!replay(seeds.gl_pathv[i])) {
            perror(seeds.gl_pathv[i]);
            status = 2;
        }
    }
    globfree(&seeds);
    return status;
}
