/* What reading a source asks of zlib and iconv. A build without them, such as the browser's, links
 * a file of its own in place of gzip.c and recode.c. */
#ifndef VB_SOURCES_UNPACK_H
#define VB_SOURCES_UNPACK_H

#include "base/memory.h"

/* Appends what gzip or dictzip data holds, refusing more than `limit` bytes. */
verbete_status vb_gunzip(verbete_text packed, size_t limit, vb_buffer *out, verbete_error *error);

/* Appends `bytes` as UTF-8. At bytes that the encoding lacks it fails with VERBETE_ERROR_INPUT,
 * and `out` has all that came before them. */
verbete_status vb_recode(verbete_text bytes, const char *encoding, size_t limit, vb_buffer *out,
                         verbete_error *error);

#endif
