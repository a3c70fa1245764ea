/* Lexicons as files. A build without a file system leaves this out. */
#include "base/error.h"
#include "lexicon/lexicon.h"
#include "system/file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef MAP_POPULATE
#define MAP_POPULATE 0
#endif

static void unmap(verbete_lexicon *lexicon) {
    munmap((void *)lexicon->file.bytes, lexicon->file.length);
}

/* False for what cannot be mapped, such as a pipe. */
static bool map_file(int descriptor, uint32_t flags, verbete_lexicon *draft) {
    struct stat about;
    if (fstat(descriptor, &about) != 0 || !S_ISREG(about.st_mode) ||
        (uint64_t)about.st_size > VB_MAX_LEXICON_BYTES) {
        return false;
    }
    /* The checksum reads every page, and one call maps them sooner than many faults do. */
    int populate = flags & VERBETE_OPEN_SKIP_CHECKSUM ? 0 : MAP_POPULATE;
    size_t size = (size_t)about.st_size;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE | populate, descriptor, 0);
    if (bytes == MAP_FAILED) {
        return false;
    }
    draft->file = (verbete_text){bytes, size};
    draft->release = unmap;
    return true;
}

static verbete_status open_descriptor(int descriptor, const char *path,
                                      const verbete_open_options *options,
                                      verbete_lexicon **lexicon, verbete_error *error) {
    verbete_lexicon draft = {.allocator = vb_allocator(options->allocator)};
    if (!(options->flags & VERBETE_OPEN_COPY) && map_file(descriptor, options->flags, &draft)) {
        return vb_located(vb_lexicon_open(&draft, options->flags, lexicon, error), error, path, 0);
    }
    vb_buffer bytes = vb_buffer_new(&draft.allocator);
    verbete_status status = vb_read_all(descriptor, path, VB_MAX_LEXICON_BYTES, &bytes, error);
    if (status != VERBETE_OK) {
        vb_buffer_free(&bytes);
        return status;
    }
    return vb_located(vb_lexicon_adopt(&bytes, options->flags, lexicon, error), error, path, 0);
}

verbete_status verbete_open(const char *path, const verbete_open_options *options,
                            verbete_lexicon **lexicon, verbete_error *error) {
    VB_TRY(VB_CLEAR_HANDLE(lexicon, error));
    VB_TRY(vb_require(path, error));
    verbete_open_options ours;
    VB_TRY(vb_read_options(&ours, sizeof ours, options, error));
    VB_TRY(vb_require_flags(ours.flags, VERBETE_OPEN_COPY, error));
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return vb_fail_system(error, path, "open");
    }
    verbete_status status = open_descriptor(descriptor, path, &ours, lexicon, error);
    close(descriptor);
    return status;
}

verbete_status verbete_save(const verbete_lexicon *lexicon, const char *path,
                            verbete_error *error) {
    VB_TRY(vb_require(lexicon && path, error));
    return vb_replace_file(path, lexicon->file, error);
}
