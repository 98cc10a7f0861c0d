#ifndef ABBA_LOCKSTEP_PROC_FILE_H
#define ABBA_LOCKSTEP_PROC_FILE_H

/* Adds up the numbers behind the labels, which end in NULL, in a short file of /proc. It makes one call of read.
 * Negative if the file or a label is missing. */
long proc_file_sum(const char *path, const char *const *labels);

#endif
