#include "measure/layouts/linked_file.h"

#include "measure/layouts/after_link.h"
#include "measure/layouts/relink.h"
#include "measure/process/clock.h"
#include "measure/process/folder.h"

#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* ---- Finding ---- */

static void free_file(void *data) {
    abba_linked_file *file = data;
    g_ptr_array_unref(file->paths);
    g_free(file->folder);
    g_free(file->obstacle.detail);
    g_free(file);
}

static int by_name(const FTSENT **left, const FTSENT **right) {
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

/* Libraries are often installed without the right to execute. */
static bool is_linked(const FTSENT *entry) {
    return entry->fts_info == FTS_F && ((entry->fts_statp->st_mode & S_IXUSR) || strstr(entry->fts_name, ".so")) &&
           abba_is_linked_file(entry->fts_path);
}

GPtrArray *abba_find_linked_files(const char *build_folder, const char *store) {
    GPtrArray *files = g_ptr_array_new_with_free_func(free_file);
    g_autoptr(GHashTable) by_inode = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    FTS *walk = fts_open((char *[]){(char *)build_folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR | FTS_XDEV, by_name);
    for (FTSENT *entry; walk && (entry = fts_read(walk));) {
        if (!is_linked(entry))
            continue;
        guint64 inode = entry->fts_statp->st_ino;
        abba_linked_file *file = g_hash_table_lookup(by_inode, &inode);
        if (!file) {
            file = g_new(abba_linked_file, 1);
            *file = (abba_linked_file){.paths = g_ptr_array_new_with_free_func(g_free),
                                       .folder = g_strdup_printf("%s/file-%u", store, files->len),
                                       .stamp = abba_stamp_of(entry->fts_path)};
            g_hash_table_insert(by_inode, g_memdup2(&inode, sizeof inode), file);
            g_ptr_array_add(files, file);
        }
        g_ptr_array_add(file->paths, g_strdup(entry->fts_path));
    }
    if (walk)
        fts_close(walk);
    return files;
}

/* ---- Placing ---- */

static char *path_of(const abba_linked_file *file, abba_placement placement) {
    return g_strdup_printf("%s/%zu.%zu", file->folder, placement.layout, placement.variant);
}

static bool give_up(abba_linked_file *file, abba_obstacle obstacle) {
    if (file->is_stuck) {
        g_free(obstacle.detail);
        return false;
    }
    file->is_stuck = true;
    file->obstacle = obstacle;
    return false;
}

static bool is_untouched(abba_linked_file *file) {
    for (size_t i = 0; i < file->paths->len; i++)
        if (!abba_has_stamp(file->paths->pdata[i], file->stamp))
            return give_up(file, (abba_obstacle){.kind = ABBA_NOTE_PROGRAM_REPLACED});
    return true;
}

bool abba_place_file(abba_linked_file *file, abba_placement placement) {
    if (abba_is_same_placement(placement, file->placed))
        return true;
    if (!is_untouched(file))
        return false;
    g_autofree char *source = path_of(file, placement);
    g_autofree char *spare = g_build_filename(file->folder, "spare", NULL);
    for (size_t i = 0; i < file->paths->len; i++)
        if (link(source, spare) != 0 || rename(spare, file->paths->pdata[i]) != 0)
            return give_up(file, (abba_obstacle){.kind = ABBA_NOTE_PROGRAM_REPLACED});
    file->placed = placement;
    file->stamp = abba_stamp_of(source);
    return true;
}

/* ---- Varying ---- */

static bool run_into(abba_obstacle *obstacle, abba_note_kind kind, const char *detail) {
    *obstacle = (abba_obstacle){kind, detail ? g_utf8_make_valid(detail, -1) : NULL};
    return false;
}

/* A file is known by its code, which survives copying and stripping. Where Go has handed a link on to ld, both are
 * recorded, and ld's is the one to repeat. */
static const abba_link *find_link(const abba_elf *built, const GPtrArray *links, abba_obstacle *obstacle) {
    const abba_link *found = NULL;
    bool code_was_seen = false;
    for (size_t i = 0; i < links->len; i++) {
        const abba_link *link = links->pdata[i];
        g_autoptr(abba_elf) linked = abba_elf_open(link->output_copy);
        if (!linked || !abba_sections_are_equal(abba_elf_section(built, ".text"), abba_elf_section(linked, ".text")))
            continue;
        code_was_seen = true;
        if (abba_follows_from_link(built, linked) && (!found || found->is_go))
            found = link;
    }
    if (!found)
        run_into(obstacle, code_was_seen ? ABBA_NOTE_CHANGED_AFTER_LINK : ABBA_NOTE_LINK_UNSEEN, NULL);
    return found;
}

/* A build tool that is run again must find nothing out of date, so a layout takes the original's times. */
static bool copy_attributes(const char *from, const char *to) {
    struct stat status;
    return stat(from, &status) == 0 && chmod(to, status.st_mode & ALLPERMS) == 0 &&
           utimensat(AT_FDCWD, to, (struct timespec[]){status.st_atim, status.st_mtim}, 0) == 0;
}

/* The first four links show whether pads move the code. Among many more, two may put a piece at one address by chance.
 */
static bool has_moved(const abba_linked_file *file, const abba_elf *varied, abba_placement placement) {
    enum { CHECKED_LAYOUTS = 4 };
    if (placement.variant || placement.layout > CHECKED_LAYOUTS)
        return true;
    for (size_t earlier = 1; earlier < placement.layout; earlier++) {
        g_autofree char *path = path_of(file, (abba_placement){.layout = earlier});
        g_autoptr(abba_elf) other = abba_elf_open(path);
        if (!other || !abba_elf_code_moved(other, varied))
            return false;
    }
    return true;
}

static bool make_layout(const abba_linked_file *file, const abba_elf *built, const abba_relink *relink,
                        abba_obstacle *obstacle) {
    g_autoptr(GError) error = NULL;
    if (!(relink->link->is_go ? abba_relink_with_go : abba_relink_with_ld)(relink, &error))
        return run_into(obstacle, ABBA_NOTE_LINK_FAILED, error->message);
    g_autoptr(abba_elf) varied = abba_elf_open(relink->output);
    if (!varied || !has_moved(file, varied, relink->placement))
        return run_into(obstacle, ABBA_NOTE_CODE_UNMOVED, NULL);
    if (!abba_repeat_edits(built, relink->original, varied))
        return run_into(obstacle, ABBA_NOTE_CHANGED_AFTER_LINK, NULL);
    g_autofree char *path = path_of(file, relink->placement);
    char *strip[] = {"strip", (char *)abba_strip_option(built, relink->original), path, NULL};
    if (!g_file_set_contents(path, (const char *)varied->bytes, (gssize)varied->size, &error) ||
        (strip[1] && !abba_relink_run(relink, strip, &error)))
        return run_into(obstacle, ABBA_NOTE_LINK_FAILED, error->message);
    return copy_attributes(file->paths->pdata[0], path) || run_into(obstacle, ABBA_NOTE_PROGRAM_REPLACED, NULL);
}

/* Links every layout of the file's next variant. */
static bool make_variant(abba_linked_file *file, const GPtrArray *links, size_t count, abba_launcher *launcher,
                         abba_obstacle *obstacle) {
    *obstacle = (abba_obstacle){.kind = ABBA_NOTE_LINK_UNSEEN};
    uint64_t started = abba_nanoseconds();
    g_autofree char *original = path_of(file, (abba_placement){0});
    g_autoptr(abba_elf) built = abba_elf_open(original);
    const abba_link *link = built ? find_link(built, links, obstacle) : NULL;
    g_autoptr(abba_elf) linked = link ? abba_elf_open(link->output_copy) : NULL;
    if (!linked)
        return false;
    /* The output keeps its name, which a library without a soname takes for that of its base version. */
    g_autofree char *name = g_path_get_basename(link->arguments[abba_value_index(link->arguments, "-o")]);
    g_autofree char *scratch = g_build_filename(file->folder, "scratch", NULL);
    g_autofree char *output = g_build_filename(scratch, "output", name, NULL);
    g_autofree char *output_folder = g_path_get_dirname(output);
    for (size_t layout = 1; layout <= count; layout++) {
        g_mkdir_with_parents(output_folder, 0700);
        abba_relink relink = {launcher, link, linked, {layout, file->variants}, scratch, output};
        bool is_made = make_layout(file, built, &relink, obstacle);
        abba_remove_folder(scratch);
        if (!is_made)
            return false;
    }
    file->layouts = count;
    file->variants++;
    file->variant_seconds = (double)(abba_nanoseconds() - started) / 1e9;
    return true;
}

static bool keep_original(const abba_linked_file *file, abba_obstacle *obstacle) {
    g_autofree char *path = path_of(file, (abba_placement){0});
    bool is_kept = mkdir(file->folder, 0700) == 0 && link(file->paths->pdata[0], path) == 0;
    return is_kept || run_into(obstacle, ABBA_NOTE_LINK_FAILED, "the file cannot be given a second name");
}

bool abba_vary_file(abba_linked_file *file, const GPtrArray *links, size_t count, abba_launcher *launcher) {
    if (file->is_stuck || !is_untouched(file))
        return false;
    if (file->variants)
        return true;
    abba_obstacle obstacle;
    bool is_made = keep_original(file, &obstacle) && make_variant(file, links, count, launcher, &obstacle);
    return is_made || give_up(file, obstacle);
}

bool abba_add_variant(abba_linked_file *file, const GPtrArray *links, abba_launcher *launcher) {
    if (file->is_stuck || !is_untouched(file))
        return false;
    abba_obstacle obstacle;
    bool is_made = make_variant(file, links, file->layouts, launcher, &obstacle);
    g_free(obstacle.detail);
    return is_made;
}
