/* Which places the links give to the pieces of a program. */
#include "support.h"

#include "record/placement.h"

enum { LAYOUTS = 4, SET = ABBA_VARIANTS_IN_SET, SETS = ABBA_MAX_VARIANTS / SET, LINKS_IN_SET = LAYOUTS * SET };
enum { LINKS = SETS * LINKS_IN_SET, PIECES = 40, ALIGNMENT = 16, OFFSETS = 4, PLACES = 16, ALL_16 = 0xffff };

static abba_placement link_at(size_t number) {
    return (abba_placement){1 + number % LAYOUTS, number / LAYOUTS};
}

static size_t aligned_steps(size_t bytes) {
    return (bytes + ALIGNMENT - 1) / ALIGNMENT;
}

static size_t place_in(size_t link, size_t piece) {
    return aligned_steps(abba_pad_size(link_at(link), piece)) % PLACES;
}

static void a_variant_covers_the_offsets_and_a_set_the_places(void **unused) {
    for (size_t piece = 0; piece < PIECES; piece++) {
        unsigned offsets[ABBA_MAX_VARIANTS] = {0};
        unsigned places[SETS] = {0};
        for (size_t link = 0; link < LINKS; link++) {
            assert_in_range(abba_pad_size(link_at(link), piece), 1, 2048);
            offsets[link / LAYOUTS] |= 1U << place_in(link, piece) % OFFSETS;
            places[link / LINKS_IN_SET] |= 1U << place_in(link, piece);
        }
        for (size_t variant = 0; variant < ABBA_MAX_VARIANTS; variant++)
            assert_int_equal(offsets[variant], (1U << OFFSETS) - 1);
        for (size_t set = 0; set < SETS; set++)
            assert_int_equal(places[set], ALL_16);
    }
}

static size_t sets_with_every_combination(size_t first, size_t second) {
    unsigned seen[SETS] = {0};
    for (size_t link = 0; link < LINKS; link++)
        seen[link / LINKS_IN_SET] |=
            1U << (place_in(link, first) % OFFSETS * OFFSETS + place_in(link, second) % OFFSETS);
    size_t sets = 0;
    for (size_t set = 0; set < SETS; set++)
        sets += seen[set] == ALL_16;
    return sets;
}

static void two_pieces_meet_in_every_combination_of_offsets(void **unused) {
    for (size_t first = 0; first < PIECES; first++)
        for (size_t second = first + 1; second < first + ABBA_DISTINCT_PIECES; second++)
            assert_in_range(sets_with_every_combination(first, second), SETS * 3 / 4, SETS);
}

static void a_like_layout_gives_the_piece_the_same_offset(void **unused) {
    for (size_t piece = 0; piece < PIECES; piece++)
        for (size_t link = 0; link < LINKS; link++) {
            abba_placement placement = link_at(link);
            size_t like = abba_like_layout(placement, piece % ABBA_DISTINCT_PIECES);
            assert_int_equal(place_in(like - 1, piece) % OFFSETS, place_in(link, piece) % OFFSETS);
            assert_int_equal(abba_like_layout((abba_placement){like, placement.variant}, piece), placement.layout);
        }
}

static void code_without_alignment_gets_every_byte_of_a_line(void **unused) {
    enum { LINE = 64 };
    for (size_t piece = 0; piece < PIECES; piece++) {
        uint64_t seen = 0;
        for (size_t link = 0; link < LINKS; link++) {
            seen |= (uint64_t)1 << abba_pad_size(link_at(link), piece) % LINE;
            if (link + 1 == LINKS_IN_SET)
                assert_int_equal(seen, 0x1111111111111111);
        }
        assert_int_equal(seen, UINT64_MAX);
    }
}

static void neighbours_lie_at_many_distances(void **unused) {
    for (size_t piece = 0; piece < PIECES; piece++) {
        unsigned gaps_at_offset[OFFSETS] = {0};
        for (size_t link = 0; link < LINKS; link++) {
            size_t gap = (abba_pad_size(link_at(link), piece) - 1) / ABBA_PAD_ALIGNMENT;
            gaps_at_offset[place_in(link, piece) % OFFSETS] |= 1U << gap;
        }
        for (size_t offset = 0; offset < OFFSETS; offset++)
            assert_int_equal(gaps_at_offset[offset], 0xff);
    }
}

static void each_link_starts_elsewhere_and_more_layouts_equal_variants(void **unused) {
    for (size_t link = 0; link < LINKS; link++) {
        size_t front = abba_front_pad_size((abba_placement){.layout = 1 + link});
        assert_int_equal(front, abba_front_pad_size(link_at(link)));
        for (size_t earlier = 0; earlier < link; earlier++)
            assert_int_not_equal(aligned_steps(front), aligned_steps(abba_front_pad_size(link_at(earlier))));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_variant_covers_the_offsets_and_a_set_the_places),
        cmocka_unit_test(two_pieces_meet_in_every_combination_of_offsets),
        cmocka_unit_test(a_like_layout_gives_the_piece_the_same_offset),
        cmocka_unit_test(code_without_alignment_gets_every_byte_of_a_line),
        cmocka_unit_test(neighbours_lie_at_many_distances),
        cmocka_unit_test(each_link_starts_elsewhere_and_more_layouts_equal_variants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
