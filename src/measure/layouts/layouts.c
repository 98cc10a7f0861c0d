#include "measure/layouts/layouts.h"

#include "measure/layouts/link.h"
#include "measure/layouts/stand_in.h"
#include "measure/process/folder.h"

#include <sys/inotify.h>
#include <unistd.h>

abba_layouts *abba_layouts_new(const char *build_folder, abba_launcher *launcher) {
    abba_layouts *layouts = g_new(abba_layouts, 1);
    *layouts = (abba_layouts){.launcher = launcher,
                              .build_folder = g_strdup(build_folder),
                              .store = g_strconcat(build_folder, "-layouts", NULL),
                              .opened = g_ptr_array_new(),
                              .inotify = -1};
    g_mkdir_with_parents(layouts->store, 0700);
    return layouts;
}

void abba_layouts_free(abba_layouts *layouts) {
    abba_remove_folder(layouts->store);
    if (layouts->inotify >= 0)
        close(layouts->inotify);
    g_clear_pointer(&layouts->watches, g_array_unref);
    g_clear_pointer(&layouts->links, g_ptr_array_unref);
    g_clear_pointer(&layouts->files, g_ptr_array_unref);
    g_ptr_array_unref(layouts->opened);
    g_free(layouts->build_folder);
    g_free(layouts->store);
    g_free(layouts);
}

char **abba_layouts_environment(const abba_layouts *layouts, char **environment) {
    /* All builds share the stand-ins, because ccache takes their folder for a part of the compiler. */
    g_autofree char *root = g_path_get_dirname(layouts->store);
    g_autofree char *stand_ins = g_build_filename(root, "stand-ins", NULL);
    if (!abba_write_stand_ins(stand_ins))
        return environment;
    return abba_stand_in_environment(environment, stand_ins, layouts->build_folder, layouts->store);
}

void abba_layouts_watch(abba_layouts *layouts) {
    if (!layouts->files) {
        layouts->links = abba_read_links(layouts->store);
        layouts->files = abba_find_linked_files(layouts->build_folder, layouts->store);
    }
    if (layouts->watches || !layouts->files->len)
        return;
    abba_layouts_place(layouts, (abba_placement){0});
    if (layouts->inotify < 0)
        layouts->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    layouts->watches = g_array_new(FALSE, FALSE, sizeof(int));
    for (size_t i = 0; i < layouts->files->len; i++) {
        const abba_linked_file *file = layouts->files->pdata[i];
        int watch = inotify_add_watch(layouts->inotify, file->paths->pdata[0], IN_OPEN | IN_ONESHOT);
        g_array_append_val(layouts->watches, watch);
    }
}

/* A watch lapses with its first event, so one that can still be removed has seen none. One that the kernel refused
 * cannot be removed either, and its file counts as opened. */
static bool was_opened(const abba_layouts *layouts, size_t index) {
    return inotify_rm_watch(layouts->inotify, g_array_index(layouts->watches, int, index)) != 0;
}

void abba_layouts_end_watch(abba_layouts *layouts, bool has_run, bool adds) {
    if (!layouts->watches)
        return;
    if (!adds)
        g_ptr_array_set_size(layouts->opened, 0);
    for (size_t i = 0; i < layouts->files->len; i++) {
        abba_linked_file *file = layouts->files->pdata[i];
        if ((was_opened(layouts, i) || !has_run) && !g_ptr_array_find(layouts->opened, file, NULL))
            g_ptr_array_add(layouts->opened, file);
    }
    g_clear_pointer(&layouts->watches, g_array_unref);
}

const abba_linked_file *abba_layouts_place(abba_layouts *layouts, abba_placement placement) {
    const abba_linked_file *replaced = NULL;
    for (size_t i = 0; layouts->files && i < layouts->files->len; i++) {
        abba_linked_file *file = layouts->files->pdata[i];
        bool has_layout = !file->is_stuck && placement.layout && placement.layout <= file->layouts;
        abba_placement own = {0};
        if (has_layout)
            own = (abba_placement){placement.layout, placement.variant % file->variants};
        if (!abba_place_file(file, own))
            replaced = file;
    }
    return replaced;
}

const char *abba_layouts_name_of(const abba_layouts *layouts, const abba_linked_file *file) {
    return (const char *)file->paths->pdata[0] + strlen(layouts->build_folder) + 1;
}
