#include "record/placement.h"

#include <abba/stats.h>

enum { CACHE_LINE = 64, USUAL_ALIGNMENT = 16, PAGE = 4096 };

/* The last digits of a link's number in base 4. Each digit is an element of the field of four, in which adding is
 * exclusive or. */
typedef struct {
    size_t layout, variant, set;
    size_t number; /* all of it */
} link_digits;

static link_digits digits_of(abba_placement placement) {
    size_t number = placement.layout - 1 + 4 * placement.variant;
    return (link_digits){number % 4, number / 4 % 4, number / 16 % 4, number};
}

static size_t field_product(size_t left, size_t right) {
    static const unsigned char products[4][4] = {{0, 0, 0, 0}, {0, 1, 2, 3}, {0, 2, 3, 1}, {0, 3, 1, 2}};
    return products[left][right];
}

/* Pieces of different strides form orthogonal Latin squares, so they meet in every combination of offsets. There are
 * only four strides, but two pieces share theirs in at most one set of four. */
static size_t offset_of(link_digits link, size_t piece) {
    size_t stride = piece % 4 ^ field_product(piece / 4 % 4, link.set);
    return link.layout ^ field_product(stride, link.variant);
}

size_t abba_like_layout(abba_placement placement, size_t piece) {
    return placement.variant ? 1 + offset_of(digits_of(placement), piece) : placement.layout;
}

/* Counts 0, 2, 1, 3, so that the first two steps lie furthest apart. */
static size_t spread(size_t digit) {
    return digit % 2 * 2 + digit / 2;
}

/* Counted in steps of the usual alignment, from 0 to 15. */
static size_t place_of(link_digits link, size_t piece) {
    size_t offset = offset_of(link, piece);
    /* The last term gives neighbours other lines beside each other in each set. */
    size_t line = link.variant ^ offset ^ field_product(piece % 4, link.set);
    return line * (CACHE_LINE / USUAL_ALIGNMENT) + spread(offset);
}

static size_t bytes_to_place(link_digits link, size_t piece) {
    /* The usual alignment makes up for these bytes. Code without it, as from -Os, gets the offsets in between. */
    size_t shortfall = 4 * spread(link.variant) + spread(link.set);
    size_t size = (ABBA_PAD_ALIGNMENT + USUAL_ALIGNMENT * place_of(link, piece) - shortfall) % ABBA_PAD_ALIGNMENT;
    return size ? size : ABBA_PAD_ALIGNMENT;
}

size_t abba_pad_size(abba_placement placement, size_t piece) {
    /* Branches at certain distances get in each other's way in the predictor. Wider gaps would vary those distances
     * more, but would spread a program of many small files over too many pages. */
    enum { BITS_OF_GAP = 3 };
    link_digits link = digits_of(placement);
    uint64_t seed = (uint64_t)piece << 32 | link.number;
    /* The low bits of a first draw would only repeat those of the seed. */
    size_t gap = abba_random_next(&seed) >> (64 - BITS_OF_GAP);
    return ABBA_PAD_ALIGNMENT * gap + bytes_to_place(link, piece);
}

size_t abba_front_pad_size(abba_placement placement) {
    link_digits link = digits_of(placement);
    size_t place = place_of(link, 0);
    /* Odd factors scatter the places over the page, and no place comes to the same part of it in two sets. */
    size_t part_of_page = (7 * place + place / 4 + 5 * (link.number / 16)) % (PAGE / ABBA_PAD_ALIGNMENT);
    return ABBA_PAD_ALIGNMENT * part_of_page + bytes_to_place(link, 0);
}
