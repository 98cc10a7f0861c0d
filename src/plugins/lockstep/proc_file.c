#include "proc_file.h"

#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

long proc_file_sum(const char *path, const char *const *labels) {
    char text[1024] = "";
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return -1;
    bool was_read = read(file, text, sizeof text - 1) > 0;
    close(file);
    long sum = 0;
    for (const char *const *label = labels; *label; label++) {
        const char *line = was_read ? strstr(text, *label) : NULL;
        if (!line)
            return -1;
        sum += strtol(line + strlen(*label), NULL, 10);
    }
    return sum;
}
