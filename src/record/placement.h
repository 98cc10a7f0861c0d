/* Where each link puts the pieces of a program's code. A piece is an object file, an archive or a Go package, and its
 * place is its address within 256 bytes: one of four offsets in one of four cache lines.
 *
 * A loop's speed depends on its own place, and also on that of its caller. So that a commit which moves either changes
 * nothing on average, the links cover the places evenly:
 *   - The four layouts of a variant put each piece at each offset.
 *   - A set of four variants puts each piece in each place.
 *   - A set also gives neighbouring pieces every combination of two offsets.
 * The higher bits of the addresses bring a little luck too. They are only scattered, so it takes many links to average
 * that out. */
#ifndef ABBA_PLACEMENT_H
#define ABBA_PLACEMENT_H

#include <stdbool.h>
#include <stddef.h>

/* One link of a file. Only four layouts can have variants. Without variants, layouts 5 to 8 stand for variant 1, and so
 * on. */
typedef struct {
    size_t layout;  /* counted from 1; 0 is the file as it was built */
    size_t variant; /* counted from 0 */
} abba_placement;

static inline bool abba_is_same_placement(abba_placement first, abba_placement second) {
    return first.layout == second.layout && first.variant == second.variant;
}

enum {
    ABBA_LAYOUTS_IN_VARIANT = 4,
    ABBA_VARIANTS_IN_SET = 4,
    ABBA_MAX_VARIANTS = 16 * ABBA_VARIANTS_IN_SET,
    ABBA_DISTINCT_PIECES = 16, /* pieces that lie this far apart in a link have the same place */
    ABBA_PAD_ALIGNMENT = 256
};

/* The layout of variant 0 in which a piece has the same offset as it has here. Pieces count from 0, in the order of the
 * link. Given that layout and the variant, this also returns the layout of the variant. */
size_t abba_like_layout(abba_placement placement, size_t piece);

/* The bytes from an aligned address to the start of a piece. They are never none, since a linker may drop an empty pad
 * and its alignment with it. */
size_t abba_pad_size(abba_placement placement, size_t piece);

/* The bytes in front of all the code. They give piece 0 its place, in a part of the page that varies too. */
size_t abba_front_pad_size(abba_placement placement);

#endif
