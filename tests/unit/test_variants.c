/* How often the layouts are linked again, with made-up costs in the place of a clock, and which luck that cancels. */
#include "support.h"

#include "measure/layouts/variants.h"
#include "measure/schedule/rotation.h"

enum { ROUNDS = 48, SET = ABBA_VARIANTS_IN_SET, SETS = ABBA_MAX_VARIANTS / SET };

typedef struct {
    size_t linked, uses[1 + SETS];
} tally;

static tally sweep_with(abba_link_costs costs, double seconds_a_round) {
    abba_variants variants = {.link_seconds = costs.variant_seconds};
    tally result = {0};
    costs.linked = 1;
    costs.cases = MAX(costs.cases, 1);
    for (size_t round = 0; round < ROUNDS; round++) {
        size_t set = abba_set_of_round(&variants, round, &costs);
        assert_in_range(set, 0, SETS);
        for (; costs.linked < set * SET; costs.linked++)
            variants.link_seconds += costs.variant_seconds;
        result.uses[set]++;
        costs.measuring_seconds += seconds_a_round;
        /* A case that gets here later agrees, whatever it could afford by then. */
        assert_int_equal(abba_set_of_round(&variants, round, &(abba_link_costs){0}), set);
    }
    result.linked = costs.linked;
    abba_variants_restart(&variants);
    return result;
}

static void quick_links_give_every_set_an_equal_share(G_GNUC_UNUSED void **state) {
    tally result = sweep_with((abba_link_costs){.can_link = true, .variant_seconds = 0.01}, 0.001);
    for (size_t set = 1; set <= SETS; set++)
        assert_int_equal(result.uses[set], ROUNDS / SETS);
}

static void links_take_a_quarter_of_building_or_of_measuring(G_GNUC_UNUSED void **state) {
    abba_link_costs costs = {.can_link = true, .variant_seconds = 2};
    assert_int_equal(sweep_with(costs, 0.001).linked, 1);
    assert_int_equal(sweep_with(costs, 1).linked, SET);
    assert_int_equal(sweep_with(costs, 1).uses[0], 32);
    costs.build_seconds = 65;
    assert_int_equal(sweep_with(costs, 0.001).linked, 2 * SET);
}

static void each_case_brings_a_second_for_the_first_set(G_GNUC_UNUSED void **state) {
    abba_link_costs costs = {.can_link = true, .variant_seconds = 2, .cases = 7};
    assert_int_equal(sweep_with(costs, 0.001).linked, 1);
    costs.cases = 100;
    assert_int_equal(sweep_with(costs, 0.001).uses[1], ROUNDS);
}

static void large_files_and_failed_links_get_no_more(G_GNUC_UNUSED void **state) {
    assert_int_equal(sweep_with((abba_link_costs){.can_link = true, .variant_bytes = 200000000}, 1).linked, SET);
    assert_int_equal(sweep_with((abba_link_costs){.can_link = true, .variant_bytes = 300000000}, 1).linked, 1);
    assert_int_equal(sweep_with((abba_link_costs){.can_link = false}, 1).linked, 1);
}

static void a_later_case_uses_what_has_been_linked(G_GNUC_UNUSED void **state) {
    abba_variants variants = {.link_seconds = 100};
    abba_link_costs costs = {.linked = 2 * SET + 1, .can_link = true, .variant_seconds = 1};
    for (size_t round = 0; round < 9; round++)
        assert_int_equal(abba_set_of_round(&variants, round, &costs), 1 + round % 2);
    abba_variants_restart(&variants);
}

/* Then a commit that only moves code loses as often as it gains, whatever luck each line has. */
static void every_variant_of_a_side_meets_every_one_of_another(G_GNUC_UNUSED void **state) {
    enum { SIDES = 3, SWEEPS = 8000, EXPECTED = SWEEPS / SET / SET };
    for (uint64_t seed = 0; seed < 10; seed++) {
        abba_rotation rotation = abba_rotation_new(seed, "", SIDES);
        for (size_t side = 0; side < SIDES; side++) {
            size_t meetings[SET][SET] = {{0}};
            for (size_t sweep = 0; sweep < SWEEPS; sweep++)
                meetings[abba_rotation_variant(&rotation, sweep, side)]
                        [abba_rotation_variant(&rotation, sweep, (side + 1) % SIDES)]++;
            for (size_t own = 0; own < SET; own++) {
                size_t uses = 0;
                for (size_t other = 0; other < SET; other++) {
                    assert_in_range(meetings[own][other], EXPECTED - 80, EXPECTED + 80);
                    uses += meetings[own][other];
                }
                assert_int_equal(uses, SWEEPS / SET);
            }
        }
        abba_rotation_clear(&rotation);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quick_links_give_every_set_an_equal_share),
        cmocka_unit_test(each_case_brings_a_second_for_the_first_set),
        cmocka_unit_test(links_take_a_quarter_of_building_or_of_measuring),
        cmocka_unit_test(large_files_and_failed_links_get_no_more),
        cmocka_unit_test(a_later_case_uses_what_has_been_linked),
        cmocka_unit_test(every_variant_of_a_side_meets_every_one_of_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
