/* Pads: code that never runs, and only moves the code behind it. */
#ifndef ABBA_PAD_H
#define ABBA_PAD_H

#include "measure/layouts/elf_file.h"

/* One link of a file. The variants of a layout have its offset within a cache line, and differ in the lines before it.
 */
typedef struct {
    size_t layout;  /* counted from 1; 0 is the file as it was built */
    size_t variant; /* counted from 0 */
} abba_placement;

/* In each layout, variants 0 to 3, 4 to 7 and so on put any piece of code once into each line of 256 bytes. */
enum { ABBA_VARIANTS_IN_SET = 4 };

/* The bytes by which the start of the code moves. Any four layouts in a row, starting at 1, 5 and so on, are 16 bytes
 * apart within a cache line, and lie in different parts of a page. */
size_t abba_front_pad_size(abba_placement placement);

/* The bytes before each further piece of code. They are never none, since a linker may drop an empty pad and its
 * alignment with it. */
size_t abba_between_pad_size(abba_placement placement);

typedef enum {
    ABBA_PAD_IN_FRONT, /* of all the code */
    ABBA_PAD_BETWEEN   /* object files; the next one then starts at the layout's offset, whatever came before */
} abba_pad_place;

/* Writes an object file that suits the link which made `program`. It defines no symbol, so one link can take it many
 * times. */
bool abba_write_pad(const char *path, const abba_elf *program, abba_placement placement, abba_pad_place place);

#endif
