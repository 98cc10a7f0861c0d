/* Go's linker takes no loose objects and drops what nothing reaches. So a pad is assembled into a copy of a package,
 * and the pads form a chain of jumps from a new entry of the program to the real one. The first pad goes into a package
 * that comes before the runtime. Assembly code may be aligned to 64 bytes, so every package that has some ends with a
 * pad too.
 *
 * The linker's own -randlayout draws every function's offset at random, and a few draws do not cancel. */
#include "measure/layouts/relink.h"

#include "base/failure.h"
#include "measure/layouts/files.h"

#include <ar.h>

static const char PACKAGE_LINE[] = "packagefile ";
static const char FIRST_PACKAGE[] = "internal/cpu";

typedef struct {
    const abba_relink *relink;
    bool is_x86;
    bool aligns; /* older assemblers cannot, and then no package needs a pad but the first */
    size_t pads;
    char entry[64]; /* the latest pad, or the real entry */
} pad_chain;

/* The jump and the filling together may come a little short of the size. The next function's alignment does the rest.
 */
static bool assemble_pad(const pad_chain *chain, char *package, size_t size, char *object, GError **error) {
    enum { NO_STACK_CHECK_OR_FRAME = 4 | 512, X86_ROOM_FOR_JUMP = 8, ARM_JUMP = 4 };
    const abba_relink *relink = chain->relink;
    g_autoptr(GString) source = g_string_new("");
    g_string_printf(source, "TEXT abba_pad_%zu(SB),%d,$0\n", chain->pads, NO_STACK_CHECK_OR_FRAME);
    if (chain->aligns)
        g_string_append_printf(source, "PCALIGN $%d\n", ABBA_PAD_ALIGNMENT);
    g_string_append_printf(source, "JMP %s(SB)\n", chain->entry);
    for (size_t filled = chain->is_x86 ? X86_ROOM_FOR_JUMP : ARM_JUMP; filled < size; filled += 4)
        g_string_append(source, chain->is_x86 ? "LONG $0xcccccccc\n" : "WORD $0\n");
    g_autofree char *source_path = g_strdup_printf("%s/pad-%zu.s", relink->scratch, chain->pads);
    g_autofree char *tools = g_path_get_dirname(relink->link->arguments[0]);
    g_autofree char *assembler = g_build_filename(tools, "asm", NULL);
    return g_file_set_contents_full(source_path, source->str, -1, G_FILE_SET_CONTENTS_NONE, 0600, error) &&
           abba_relink_run(relink, (char *[]){assembler, "-p", package, "-o", object, source_path, NULL}, error);
}

/* A package of Go code alone has two members: its declarations and its code. */
static bool has_assembly(const char *archive) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(archive, FALSE, NULL);
    size_t members = 0;
    for (size_t at = SARMAG; file && at + sizeof(struct ar_hdr) <= g_mapped_file_get_length(file); members++) {
        const struct ar_hdr *header = (const void *)(g_mapped_file_get_contents(file) + at);
        g_autofree char *digits = g_strndup(header->ar_size, sizeof header->ar_size);
        size_t size = (guint32)g_ascii_strtoull(digits, NULL, 10);
        at += sizeof *header + size + size % 2;
    }
    return members > 2;
}

static bool copy_archive_with(const char *archive, const char *object, const char *copy, GError **error) {
    g_autoptr(GMappedFile) members = g_mapped_file_new(archive, FALSE, error);
    g_autoptr(GMappedFile) member = members ? g_mapped_file_new(object, FALSE, error) : NULL;
    if (!member)
        return false;
    size_t size = g_mapped_file_get_length(member);
    g_autoptr(GString) bytes =
        g_string_new_len(g_mapped_file_get_contents(members), (gssize)g_mapped_file_get_length(members));
    g_string_append_printf(bytes, "%s%-16s%-12d%-6d%-6d%-8d%-10zu`\n", bytes->len % 2 ? "\n" : "", "pad.o", 0, 0, 0,
                           644, size);
    g_string_append_len(bytes, g_mapped_file_get_contents(member), (gssize)size);
    g_string_append(bytes, size % 2 ? "\n" : "");
    return g_file_set_contents(copy, bytes->str, (gssize)bytes->len, error);
}

/* Makes a line such as "packagefile fmt=PATH" name a padded copy, if its package needs one. */
static bool pad_package(pad_chain *chain, char **line, GError **error) {
    const char *equals = strchr(*line, '=');
    if (!equals || !g_str_has_prefix(*line, PACKAGE_LINE))
        return true;
    const char *name = *line + strlen(PACKAGE_LINE);
    g_autofree char *package = g_strndup(name, (size_t)(equals - name));
    bool is_first = g_str_equal(package, FIRST_PACKAGE);
    /* The linker is told of runtime/cgo also where it will not load it. */
    if (!is_first && (!chain->aligns || g_str_equal(package, "runtime/cgo") || !has_assembly(equals + 1)))
        return true;
    abba_placement placement = chain->relink->placement;
    size_t size = is_first ? abba_front_pad_size(placement) : abba_pad_size(placement, 1 + chain->pads);
    g_autofree char *object = g_strdup_printf("%s/pad-%zu.o", chain->relink->scratch, chain->pads);
    g_autofree char *archive = g_strdup_printf("%s/package-%zu.a", chain->relink->scratch, chain->pads);
    if (!assemble_pad(chain, package, size, object, error) || !copy_archive_with(equals + 1, object, archive, error))
        return false;
    g_snprintf(chain->entry, sizeof chain->entry, "abba_pad_%zu", chain->pads++);
    g_free(*line);
    *line = g_strconcat(PACKAGE_LINE, package, "=", archive, NULL);
    return true;
}

/* Writes the list of packages anew, with the padded copies in it. */
static bool write_packages(pad_chain *chain, const char *recorded, const char *path, GError **error) {
    g_auto(GStrv) old_lines = abba_read_lines(recorded);
    if (!old_lines)
        return abba_fail(error, "cannot read %s", recorded);
    g_auto(GStrv) lines = abba_relink_words(chain->relink, old_lines, error);
    if (!lines)
        return false;
    for (char **line = lines; *line; line++)
        if (!pad_package(chain, line, error))
            return false;
    g_autofree char *text = g_strjoinv("\n", lines);
    return g_file_set_contents(path, text, -1, error);
}

static bool start_chain(pad_chain *chain, const abba_relink *relink, GError **error) {
    Elf64_Half machine = relink->original->header.e_machine;
    if (machine != EM_X86_64 && machine != EM_AARCH64)
        return abba_fail(error, "Go programs can be moved only on x86-64 and AArch64");
    *chain = (pad_chain){.relink = relink, .is_x86 = machine == EM_X86_64, .aligns = true};
    g_snprintf(chain->entry, sizeof chain->entry, "_rt0_%s_linux", chain->is_x86 ? "amd64" : "arm64");
    g_autofree char *trial = g_build_filename(relink->scratch, "trial.o", NULL);
    chain->aligns = assemble_pad(chain, "main", 0, trial, NULL);
    return true;
}

bool abba_relink_with_go(const abba_relink *relink, GError **error) {
    pad_chain chain;
    if (!start_chain(&chain, relink, error))
        return false;
    g_auto(GStrv) words = abba_relink_words(relink, relink->link->arguments, error);
    g_autofree char *packages = g_build_filename(relink->scratch, "packages", NULL);
    if (!words || !write_packages(&chain, words[abba_value_index(words, "-importcfg")], packages, error))
        return false;
    /* The main package stays last, and of two equal options the later one counts. */
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **word = words; *word; word++) {
        if (!word[1])
            g_strv_builder_add_many(builder, "-E", chain.entry, "-importcfg", packages, "-o", relink->output, NULL);
        g_strv_builder_add(builder, *word);
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return abba_relink_run(relink, arguments, error);
}
