/* How often the layouts are linked again, with made-up costs in the place of a clock. */
#include "support.h"

#include "measure/layouts/variants.h"

enum { SWEEPS = 200 };

typedef struct {
    size_t linked, uses[ABBA_MAX_VARIANTS];
} tally;

static tally sweep_with(abba_link_costs costs, double seconds_a_sweep) {
    abba_variants variants = {.link_seconds = costs.variant_seconds};
    tally result = {0};
    costs.linked = 1;
    for (size_t sweep = 0; sweep < SWEEPS; sweep++) {
        size_t variant = abba_variant_of_sweep(&variants, sweep, &costs);
        assert_in_range(variant, 0, costs.linked);
        if (variant == costs.linked) {
            costs.linked++;
            variants.link_seconds += costs.variant_seconds;
        }
        result.uses[variant]++;
        costs.measuring_seconds += seconds_a_sweep;
        /* A case that gets here later agrees, whatever it could afford by then. */
        assert_int_equal(abba_variant_of_sweep(&variants, sweep, &(abba_link_costs){0}), variant);
    }
    result.linked = costs.linked;
    abba_variants_restart(&variants);
    return result;
}

static void quick_links_give_every_variant_an_equal_share(G_GNUC_UNUSED void **state) {
    tally result = sweep_with((abba_link_costs){.can_link = true, .variant_seconds = 0.05}, 0.001);
    assert_int_equal(result.linked, ABBA_MAX_VARIANTS);
    for (size_t variant = 0; variant < ABBA_MAX_VARIANTS; variant++)
        assert_in_range(result.uses[variant], SWEEPS / ABBA_MAX_VARIANTS, SWEEPS / ABBA_MAX_VARIANTS + 1);
}

static void links_take_a_quarter_of_building_or_of_measuring(G_GNUC_UNUSED void **state) {
    abba_link_costs costs = {.can_link = true, .variant_seconds = 2};
    assert_int_equal(sweep_with(costs, 0.001).linked, 1);
    assert_int_equal(sweep_with(costs, 0.25).linked, 6);
    costs.build_seconds = 41;
    assert_int_equal(sweep_with(costs, 0.001).linked, 5);
}

static void large_files_and_failed_links_get_no_more(G_GNUC_UNUSED void **state) {
    assert_int_equal(sweep_with((abba_link_costs){.can_link = true, .variant_bytes = 300000000}, 1).linked, 3);
    assert_int_equal(sweep_with((abba_link_costs){.can_link = false}, 1).linked, 1);
}

static void a_later_case_uses_what_has_been_linked(G_GNUC_UNUSED void **state) {
    abba_variants variants = {.link_seconds = 100};
    abba_link_costs costs = {.linked = 3, .can_link = true, .variant_seconds = 1};
    for (size_t sweep = 0; sweep < 9; sweep++)
        assert_int_equal(abba_variant_of_sweep(&variants, sweep, &costs), sweep % 3);
    abba_variants_restart(&variants);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quick_links_give_every_variant_an_equal_share),
        cmocka_unit_test(links_take_a_quarter_of_building_or_of_measuring),
        cmocka_unit_test(large_files_and_failed_links_get_no_more),
        cmocka_unit_test(a_later_case_uses_what_has_been_linked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
