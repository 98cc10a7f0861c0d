/* Pads: code that never runs, and only moves the code behind it. */
#ifndef ABBA_PAD_H
#define ABBA_PAD_H

#include "measure/layouts/elf_file.h"
#include "record/placement.h"

/* Writes an object file that suits the link which made `program`. It gives the piece behind it its place, whatever came
 * before. The pad of piece 0 goes in front of all the code. */
bool abba_write_pad(const char *path, const abba_elf *program, abba_placement placement, size_t piece);

#endif
