/* A link by ld gets a pad in front of all its code, and one before each object file or archive. The first alone would
 * move nothing within its cache line behind a section that is aligned to 64 bytes. */
#include "measure/layouts/relink.h"

#include "base/failure.h"

/* Longer lists of arguments go through a response file, since the kernel limits them. */
enum { LONGEST_DIRECT_BYTES = 100000 };

static bool brings_code(const char *word, const char *previous) {
    static const char *const options_with_such_values[] = {"--exclude-libs", "--just-symbols", "-R", "-l", NULL};
    static const char *const endings[] = {".o", ".obj", ".lo", ".os", ".a", ".rlib"};
    if (g_strv_contains(options_with_such_values, previous))
        return false;
    if (*word == '-')
        return g_str_has_prefix(word, "-l") && word[2];
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(word, endings[i]))
            return true;
    return false;
}

/* Pads of one size are alike, so a link of thousands of pieces needs far fewer files. */
static bool add_pad(GStrvBuilder *builder, const abba_relink *relink, size_t piece) {
    size_t size = abba_pad_size(relink->placement, piece);
    g_autofree char *path = g_strdup_printf("%s/%s-%zu.o", relink->scratch, piece ? "between" : "front", size);
    g_strv_builder_add(builder, path);
    return g_file_test(path, G_FILE_TEST_EXISTS) || abba_write_pad(path, relink->original, relink->placement, piece);
}

/* NULL if a pad cannot be written. */
static char **padded_words(const abba_relink *relink, char **words) {
    static const char resolution[] = "-plugin-opt=-fresolution=";
    g_autofree char *own_resolution = g_strconcat(resolution, relink->scratch, "/resolution", NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, words[0]);
    size_t pieces = 0;
    /* After "-b binary" a pad would be taken for data. */
    bool takes_objects = true;
    for (char **word = words + 1; *word; word++) {
        if (g_str_equal(*word, "-o") && word[1]) {
            word++;
            continue;
        }
        if (g_str_equal(word[-1], "-b") || g_str_has_prefix(*word, "--format="))
            takes_objects = !g_str_has_suffix(*word, "binary");
        if (takes_objects && brings_code(*word, word[-1]) && !add_pad(builder, relink, pieces++))
            return NULL;
        g_strv_builder_add(builder, g_str_has_prefix(*word, resolution) ? own_resolution : *word);
    }
    g_strv_builder_add_many(builder, "-o", relink->output, NULL);
    return g_strv_builder_end(builder);
}

static GString *response_text(char *const *words) {
    GString *text = g_string_new("");
    for (char *const *word = words; *word; word++) {
        g_autoptr(GString) escaped = g_string_new(*word);
        g_string_replace(escaped, "\\", "\\\\", 0);
        g_string_replace(escaped, "\"", "\\\"", 0);
        g_string_append_printf(text, "\"%s\"\n", escaped->str);
    }
    return text;
}

bool abba_relink_with_ld(const abba_relink *relink, GError **error) {
    g_auto(GStrv) words = abba_relink_words(relink, relink->link->arguments, error);
    if (!words)
        return false;
    g_auto(GStrv) arguments = padded_words(relink, words);
    if (!arguments)
        return abba_fail(error, "cannot write to %s", relink->scratch);
    g_autoptr(GString) response = response_text(arguments + 1);
    if (response->len <= LONGEST_DIRECT_BYTES)
        return abba_relink_run(relink, arguments, error);
    g_autofree char *reference = g_strconcat("@", relink->scratch, "/arguments", NULL);
    return g_file_set_contents(reference + 1, response->str, -1, error) &&
           abba_relink_run(relink, (char *[]){arguments[0], reference, NULL}, error);
}
