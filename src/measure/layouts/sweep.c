#include "measure/layouts/sweep.h"

/* Sides may share a build, whose files can lie in only one way at a time. The first of those sides stands for all. */
static size_t first_user_of_build(const abba_layout_choice *choice, size_t side) {
    guint first_user = 0;
    g_ptr_array_find(choice->sides, choice->sides->pdata[side], &first_user);
    return first_user;
}

abba_link_costs abba_costs_of_variant(const abba_layout_choice *choice) {
    abba_link_costs costs = {.linked = ABBA_MAX_VARIANTS,
                             .can_link = !choice->spec.count && !choice->has_failed_variant};
    for (size_t side = 0; side < choice->sides->len; side++) {
        const abba_layouts *layouts = choice->sides->pdata[side];
        if (first_user_of_build(choice, side) != side)
            continue;
        costs.build_seconds += layouts->build_seconds;
        for (size_t i = 0; i < layouts->opened->len; i++) {
            const abba_linked_file *file = layouts->opened->pdata[i];
            if (file->is_stuck)
                continue;
            costs.linked = MIN(costs.linked, file->variants);
            costs.variant_seconds += file->variant_seconds;
            costs.variant_bytes += file->layouts * (size_t)file->stamp.size;
        }
    }
    return costs;
}

static bool lacks_variant(const abba_linked_file *file, size_t variant) {
    return !file->is_stuck && file->variants <= variant;
}

bool abba_link_variant(abba_layout_choice *choice, size_t variant) {
    for (size_t side = 0; side < choice->sides->len; side++) {
        const abba_layouts *layouts = choice->sides->pdata[side];
        for (size_t i = 0; i < layouts->opened->len; i++) {
            abba_linked_file *file = layouts->opened->pdata[i];
            while (lacks_variant(file, variant)) {
                if (choice->has_failed_variant || !file->variants)
                    return false;
                abba_tell_of_linking(choice, side, false);
                choice->has_failed_variant = !abba_add_variant(file, layouts->links, layouts->launcher);
            }
        }
    }
    return true;
}

void abba_take_variants(abba_layout_choice *choice, const size_t *wanted) {
    size_t sides = choice->sides->len;
    g_free(choice->variants);
    choice->variants = g_new0(size_t, sides);
    for (size_t side = 0; side < sides; side++)
        if (!abba_link_variant(choice, wanted[side]))
            return;
    for (size_t side = 0; side < sides; side++)
        choice->variants[side] = wanted[first_user_of_build(choice, side)];
}

size_t abba_variant_of_side(const abba_layout_choice *choice, size_t side) {
    return choice->variants ? choice->variants[side] : 0;
}

void abba_place_sides(const abba_layout_choice *choice, size_t layout) {
    const GPtrArray *sides = choice->sides;
    abba_case *the_case = choice->the_case;
    for (size_t i = 0; i < sides->len; i++) {
        abba_placement placement = {choice->spec.is_held ? choice->spec.held : layout, abba_variant_of_side(choice, i)};
        const abba_linked_file *replaced = abba_layouts_place(sides->pdata[i], placement);
        if (replaced && placement.layout && !abba_notes_have(the_case->notes, replaced->obstacle.kind))
            abba_note_obstacle(the_case, i, sides->pdata[i], replaced);
    }
}
