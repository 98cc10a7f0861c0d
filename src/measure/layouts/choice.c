#include "measure/layouts/choice.h"

#include "measure/layouts/elf_file.h"
#include "measure/process/interrupt.h"

typedef enum { DIFFERENT, SAME_CODE, SAME_BYTES } likeness;

static size_t count_wanted(const abba_layout_choice *choice) {
    return choice->spec.count ? choice->spec.count : ABBA_USUAL_LAYOUTS;
}

static bool may_sweep(const abba_layout_choice *choice) {
    return count_wanted(choice) > 1 && !choice->spec.is_held;
}

void abba_watch_sides(const abba_layout_choice *choice) {
    for (size_t i = 0; i < choice->sides->len && may_sweep(choice); i++)
        abba_layouts_watch(choice->sides->pdata[i]);
}

/* How a file compares with the one of its name that the other build's runs open. */
static likeness likeness_of_file(const abba_layouts *own, const abba_linked_file *file, const abba_layouts *other) {
    for (size_t i = 0; i < other->opened->len; i++) {
        const abba_linked_file *twin = other->opened->pdata[i];
        if (!g_str_equal(abba_layouts_name_of(own, file), abba_layouts_name_of(other, twin)))
            continue;
        g_autoptr(abba_elf) first = abba_elf_open(file->paths->pdata[0]);
        g_autoptr(abba_elf) second = abba_elf_open(twin->paths->pdata[0]);
        if (!first || !second || !first->size)
            return DIFFERENT;
        if (first->size == second->size && memcmp(first->bytes, second->bytes, first->size) == 0)
            return SAME_BYTES;
        return abba_elf_loads_the_same(first, own->build_folder, second, other->build_folder) ? SAME_CODE : DIFFERENT;
    }
    return DIFFERENT;
}

static likeness likeness_of_builds(const abba_layouts *own, const abba_layouts *other) {
    bool are_comparable = own != other && own->links->len && own->opened->len && own->opened->len == other->opened->len;
    likeness least = are_comparable ? SAME_BYTES : DIFFERENT;
    for (size_t i = 0; i < own->opened->len && least != DIFFERENT; i++) {
        likeness of_file = likeness_of_file(own, own->opened->pdata[i], other);
        least = MIN(least, of_file);
    }
    return least;
}

/* Each side is compared with the first and with the one before it, which keeps a long range of commits cheap. */
static void note_equal_builds(const GPtrArray *sides, abba_case *the_case) {
    for (size_t later = 1; later < sides->len; later++) {
        size_t earlier = 0;
        likeness found = likeness_of_builds(sides->pdata[later], sides->pdata[earlier]);
        if (found == DIFFERENT && later > 1) {
            earlier = later - 1;
            found = likeness_of_builds(sides->pdata[later], sides->pdata[earlier]);
        }
        if (found != DIFFERENT)
            ABBA_ADD_NOTE(&the_case->notes, found == SAME_BYTES ? ABBA_NOTE_SAME_BYTES : ABBA_NOTE_SAME_CODE,
                          abba_side_at(the_case, earlier)->name, abba_side_at(the_case, later)->name);
    }
}

/* A library that the builds only fetched is the same everywhere, and brings no side any luck. */
static bool is_fetched(const GPtrArray *sides, const abba_layouts *own, const abba_linked_file *file) {
    bool is_everywhere = file->obstacle.kind == ABBA_NOTE_LINK_UNSEEN;
    for (size_t i = 0; i < sides->len && is_everywhere; i++)
        is_everywhere = likeness_of_file(own, file, sides->pdata[i]) == SAME_BYTES;
    return is_everywhere;
}

void abba_note_obstacle(abba_case *the_case, size_t side, const abba_layouts *layouts, const abba_linked_file *file) {
    g_autofree char *name = g_utf8_make_valid(abba_layouts_name_of(layouts, file), -1);
    ABBA_ADD_NOTE(&the_case->notes, file->obstacle.kind, name, abba_side_at(the_case, side)->name,
                  file->obstacle.detail);
}

void abba_tell_of_linking(const abba_layout_choice *choice, size_t side, bool is_first) {
    const char *name = abba_side_at(choice->the_case, side)->name;
    abba_tell_activity(choice->observer,
                       (abba_activity){.kind = ABBA_ACTIVITY_LINKING, .name = name, .is_lengthy = is_first});
}

/* False, with a note, if a file that matters is stuck. */
static bool vary_side(const abba_layout_choice *choice, size_t side, size_t *varied) {
    const GPtrArray *sides = choice->sides;
    abba_case *the_case = choice->the_case;
    const abba_layouts *layouts = sides->pdata[side];
    for (size_t i = 0; i < layouts->opened->len; i++) {
        abba_linked_file *file = layouts->opened->pdata[i];
        if (!file->is_stuck && !file->variants)
            abba_tell_of_linking(choice, side, true);
        if (abba_vary_file(file, layouts->links, count_wanted(choice), layouts->launcher)) {
            ++*varied;
        } else if (!is_fetched(sides, layouts, file)) {
            if (!abba_interrupt())
                abba_note_obstacle(the_case, side, layouts, file);
            return false;
        }
    }
    return true;
}

void abba_choose_layouts(abba_layout_choice *choice, bool has_warmed_up) {
    const GPtrArray *sides = choice->sides;
    abba_case *the_case = choice->the_case;
    if (choice->is_made || !sides->len || !may_sweep(choice))
        return;
    choice->is_made = true;
    bool has_links = false;
    for (size_t i = 0; i < sides->len; i++) {
        abba_layouts *layouts = sides->pdata[i];
        abba_layouts_end_watch(layouts, has_warmed_up, choice->shares_programs);
        has_links = has_links || layouts->links->len;
    }
    note_equal_builds(sides, the_case);
    size_t varied = 0;
    for (size_t i = 0; i < sides->len; i++)
        if (!vary_side(choice, i, &varied))
            return;
    if (varied) {
        the_case->design.group = ABBA_GROUP_SWEEP;
        the_case->design.blocks_per_group = count_wanted(choice);
    } else if (has_links) {
        ABBA_ADD_NOTE(&the_case->notes, ABBA_NOTE_LINKS_UNOPENED);
    }
}

void abba_layout_choice_clear(abba_layout_choice *choice) {
    g_clear_pointer(&choice->sides, g_ptr_array_unref);
    g_clear_pointer(&choice->variants, g_free);
}
