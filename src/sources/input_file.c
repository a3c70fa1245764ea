/* Inputs that come from files and pipes. */
#include "sources/input.h"
#include "system/file.h"

#include <unistd.h>

verbete_status vb_input_read(vb_input *input, const char *path, const verbete_build_options *build,
                             verbete_error *error) {
    VB_TRY(vb_input_borrow(input, path, VB_TEXT(""), build, error));
    vb_buffer bytes = vb_buffer_new(build->allocator);
    verbete_status status =
        strcmp(path, "-") == 0 ? vb_read_all(STDIN_FILENO, path, VB_MAX_SOURCE_BYTES, &bytes, error)
                               : vb_read_file(path, VB_MAX_SOURCE_BYTES, &bytes, error);
    vb_input_adopt(input, &bytes);
    VB_TRY(status);
    return vb_input_unpack(input, error);
}

verbete_status vb_input_open(vb_input *input, const char *path, const char *encoding,
                             const verbete_build_options *build, verbete_error *error) {
    VB_TRY(vb_input_read(input, path, build, error));
    return vb_input_decode(input, encoding, error);
}
