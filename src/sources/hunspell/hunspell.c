#include "sources/hunspell/hunspell.h"

#include "lexicon/builder.h"
#include "sources/hunspell/expansion.h"

#include <limits.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

static size_t without_ending(const char *path, size_t length, const char *ending) {
    size_t cut = strlen(ending);
    bool ends_so = length > cut && strncasecmp(path + length - cut, ending, cut) == 0;
    return ends_so ? length - cut : length;
}

/* Finds the file that has `path`'s name but one of these endings. Failing that, names the first. */
static bool find_beside(const char *path, const char *const endings[3], char found[PATH_MAX]) {
    size_t length = without_ending(path, strlen(path), ".gz");
    length = VB_MIN(without_ending(path, length, ".dic"), without_ending(path, length, ".aff"));
    int shown = (int)VB_MIN(length, PATH_MAX);
    for (size_t i = 0; i < 3; i++) {
        if (snprintf(found, PATH_MAX, "%.*s%s", shown, path, endings[i]) < PATH_MAX &&
            access(found, F_OK) == 0) {
            return true;
        }
    }
    snprintf(found, PATH_MAX, "%.*s%s", shown, path, endings[0]);
    return false;
}

static verbete_status read_with_affixes(verbete_builder *builder, vb_input *dic,
                                        const char *encoding, verbete_error *error) {
    static const char *const endings[] = {".aff", ".aff.gz", ".AFF"};
    char aff_path[PATH_MAX];
    if (!find_beside(dic->name, endings, aff_path)) {
        return vb_fail(error, VERBETE_ERROR_NOT_FOUND,
                       "%s: its affix file %s is missing; put it beside the dictionary, or give "
                       "--format words for a plain list",
                       dic->name, aff_path);
    }
    vb_input aff;
    verbete_status status = vb_input_read(&aff, aff_path, dic->build, error);
    if (status == VERBETE_OK) {
        status = vb_expand_hunspell(builder, &aff, dic, encoding, VB_EXPANSION_LIMITS, error);
    }
    vb_input_close(&aff);
    return status;
}

verbete_status vb_read_hunspell(verbete_builder *builder, const char *dic_path,
                                const verbete_source_options *options, verbete_error *error) {
    if (strcmp(dic_path, "-") == 0) {
        return vb_fail(error, VERBETE_ERROR_INPUT,
                       "a Hunspell dictionary is two files, so it cannot come from standard "
                       "input; name its .dic file");
    }
    static const char *const endings[] = {".dic", ".dic.gz", ".DIC"};
    char beside[PATH_MAX];
    size_t length = without_ending(dic_path, strlen(dic_path), ".gz");
    if (without_ending(dic_path, length, ".aff") < length) {
        find_beside(dic_path, endings, beside);
        dic_path = beside;
    }
    vb_input dic;
    verbete_status status = vb_input_read(&dic, dic_path, vb_builder_options(builder), error);
    if (status == VERBETE_OK) {
        status = read_with_affixes(builder, &dic, options->encoding, error);
    }
    vb_input_close(&dic);
    return status;
}
