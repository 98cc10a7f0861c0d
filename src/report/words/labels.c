#include "report/words/labels.h"

#include "base/text.h"

#include <string.h>

enum { LONGEST_NAME = 28, SHORT_HASH = 10 };
static const char SEPARATORS[] = " /=";

bool abba_is_long_name(const char *name) {
    g_autofree char *shown = abba_printable(name);
    return abba_text_width(shown) > LONGEST_NAME;
}

/* How many bytes all the names share at their start and at their end, in whole words or parts of a path. */
typedef struct {
    size_t start, end;
} shared_parts;

static bool is_boundary(const char *name, size_t at) {
    return strchr(SEPARATORS, name[at]) != NULL;
}

static size_t shared_start(const GPtrArray *names) {
    const char *first = names->pdata[0];
    size_t length = strlen(first);
    for (size_t i = 1; i < names->len; i++) {
        const char *name = names->pdata[i];
        size_t same = 0;
        while (same < length && name[same] == first[same])
            same++;
        length = same;
    }
    while (length && !is_boundary(first, length - 1))
        length--;
    /* A value says little without its option or variable, as in "--jobs 4" and "N=4". */
    size_t word = length ? length - 1 : 0;
    while (word && first[word - 1] != ' ')
        word--;
    bool follows_option = length && first[length - 1] == ' ' && first[word] == '-' && first[length] != '-';
    bool follows_key = length && first[length - 1] == '=';
    return follows_option || follows_key ? word : length;
}

static shared_parts find_shared_parts(const GPtrArray *names) {
    size_t start = shared_start(names);
    const char *first = names->pdata[0];
    size_t first_length = strlen(first);
    size_t end = first_length - start;
    for (size_t i = 1; i < names->len; i++) {
        const char *name = names->pdata[i];
        size_t length = strlen(name);
        size_t same = 0;
        while (same < MIN(end, length - start) && name[length - 1 - same] == first[first_length - 1 - same])
            same++;
        end = same;
    }
    while (end && !is_boundary(first, first_length - end))
        end--;
    return (shared_parts){start, end};
}

typedef char *label_maker(const char *name, size_t index, shared_parts shared);

static char *differing_part(const char *name, size_t index, shared_parts shared) {
    (void)index;
    int length = (int)(strlen(name) - shared.start - shared.end);
    const char *part = name + shared.start;
    bool starts_inside_word = shared.start && part[-1] != ' ';
    bool ends_inside_word = shared.end && part[length] != ' ';
    return g_strdup_printf("%s%.*s%s", starts_inside_word ? "…" : "", length, part, ends_inside_word ? "…" : "");
}

static char *program(const char *name, size_t index, shared_parts shared) {
    (void)index;
    (void)shared;
    bool is_commit_hash = !name[strspn(name, "0123456789abcdef")];
    if (is_commit_hash)
        return g_strndup(name, SHORT_HASH);
    g_autofree char *first_word = g_strndup(name, strcspn(name, " "));
    g_autofree char *file = g_path_get_basename(first_word);
    return g_strconcat(file, strchr(name, ' ') ? " …" : "", NULL);
}

static char *letter(const char *name, size_t index, shared_parts shared) {
    (void)name;
    (void)shared;
    return index < 26 ? g_strdup_printf("%c", (int)('A' + index)) : g_strdup_printf("#%zu", index + 1);
}

/* False if some label would be long or taken. */
static bool try_labels(GHashTable *labels, const GPtrArray *names, label_maker *make) {
    shared_parts shared = find_shared_parts(names);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < names->len; i++)
        g_hash_table_add(taken, names->pdata[i]);
    for (size_t i = 0; i < names->len; i++) {
        if (!abba_is_long_name(names->pdata[i]))
            continue;
        char *label = make(names->pdata[i], i, shared);
        g_hash_table_insert(labels, names->pdata[i], label);
        bool says_nothing = !label[strspn(label, "… ")];
        if (says_nothing || abba_is_long_name(label) || !g_hash_table_add(taken, label))
            return false;
    }
    return true;
}

GHashTable *abba_make_labels(const GPtrArray *names) {
    static label_maker *const makers[] = {differing_part, program, letter};
    GHashTable *labels = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (size_t i = 0; names->len && i < G_N_ELEMENTS(makers) && !try_labels(labels, names, makers[i]); i++)
        g_hash_table_remove_all(labels);
    return labels;
}
