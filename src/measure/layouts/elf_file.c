#include "measure/layouts/elf_file.h"

#include <fcntl.h>
#include <unistd.h>

enum { NATIVE_ORDER = G_BYTE_ORDER == G_LITTLE_ENDIAN ? ELFDATA2LSB : ELFDATA2MSB };

bool abba_is_linked_file(const char *path) {
    Elf64_Ehdr header;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    bool has_header = read(descriptor, &header, sizeof header) == sizeof header;
    close(descriptor);
    return has_header && memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
           (header.e_type == ET_EXEC || header.e_type == ET_DYN);
}

static bool lies_inside(const abba_elf *elf, size_t offset, size_t size) {
    return offset <= elf->size && size <= elf->size - offset;
}

static bool read_sections(abba_elf *elf) {
    const Elf64_Ehdr *header = &elf->header;
    size_t table_size = header->e_shnum * sizeof(Elf64_Shdr);
    bool is_native = header->e_ident[EI_CLASS] == ELFCLASS64 && header->e_ident[EI_DATA] == NATIVE_ORDER;
    if (!is_native || !lies_inside(elf, header->e_shoff, table_size) || header->e_shstrndx >= header->e_shnum)
        return false;
    elf->described_size = header->e_shoff + table_size;
    for (size_t i = 0; i < header->e_shnum; i++) {
        abba_section section = {.bytes = elf->bytes};
        memcpy(&section.header, elf->bytes + header->e_shoff + i * sizeof section.header, sizeof section.header);
        if (section.header.sh_type != SHT_NOBITS) {
            if (!lies_inside(elf, section.header.sh_offset, section.header.sh_size))
                return false;
            section.bytes += section.header.sh_offset;
            section.size = section.header.sh_size;
            elf->described_size = MAX(elf->described_size, section.header.sh_offset + section.size);
        }
        g_array_append_val(elf->sections, section);
    }
    const abba_section *names = abba_elf_section_at(elf, header->e_shstrndx);
    if (!names->size || names->bytes[names->size - 1])
        return false;
    for (size_t i = 0; i < elf->sections->len; i++) {
        abba_section *section = &g_array_index(elf->sections, abba_section, i);
        section->name = (const char *)names->bytes + MIN(section->header.sh_name, names->size - 1);
    }
    return true;
}

abba_elf *abba_elf_open(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    GMappedFile *mapping = g_mapped_file_new_from_fd(descriptor, TRUE, NULL);
    close(descriptor);
    if (!mapping)
        return NULL;
    abba_elf *elf = g_new(abba_elf, 1);
    *elf = (abba_elf){.mapping = mapping,
                      .bytes = (guint8 *)g_mapped_file_get_contents(mapping),
                      .size = g_mapped_file_get_length(mapping),
                      .sections = g_array_new(FALSE, FALSE, sizeof(abba_section))};
    if (elf->size >= sizeof elf->header)
        memcpy(&elf->header, elf->bytes, sizeof elf->header);
    if (!read_sections(elf))
        g_array_set_size(elf->sections, 0);
    return elf;
}

void abba_elf_free(abba_elf *elf) {
    g_mapped_file_unref(elf->mapping);
    g_array_unref(elf->sections);
    g_free(elf);
}

const abba_section *abba_elf_section(const abba_elf *elf, const char *name) {
    for (size_t i = 0; i < elf->sections->len; i++)
        if (g_str_equal(abba_elf_section_at(elf, i)->name, name))
            return abba_elf_section_at(elf, i);
    return NULL;
}

static bool have_one_place(const abba_section *first, const abba_section *second) {
    return first && second && first->header.sh_addr == second->header.sh_addr &&
           first->header.sh_size == second->header.sh_size && first->size == second->size;
}

bool abba_sections_are_equal(const abba_section *first, const abba_section *second) {
    return have_one_place(first, second) && memcmp(first->bytes, second->bytes, first->size) == 0;
}

bool abba_section_is_loaded(const abba_section *section) {
    return (section->header.sh_flags & SHF_ALLOC) && section->header.sh_type != SHT_NOTE;
}

static bool holds_at(const abba_section *section, size_t offset, const char *text, size_t length) {
    return length <= section->size - offset && memcmp(section->bytes + offset, text, length) == 0;
}

static bool are_equal_but_for(const abba_section *first, const char *first_text, const abba_section *second,
                              const char *second_text) {
    size_t length = MIN(strlen(first_text), strlen(second_text));
    if (!have_one_place(first, second))
        return false;
    for (size_t at = 0; at < first->size; at++) {
        if (first->bytes[at] != second->bytes[at])
            return false;
        bool is_folder = first->bytes[at] == '/' && holds_at(first, at, first_text, length) &&
                         holds_at(second, at, second_text, length);
        at += is_folder ? length - 1 : 0;
    }
    return true;
}

bool abba_elf_loads_the_same(const abba_elf *first, const char *first_folder, const abba_elf *second,
                             const char *second_folder) {
    if (!first->sections->len || first->sections->len != second->sections->len)
        return false;
    for (size_t i = 0; i < first->sections->len; i++) {
        const abba_section *section = abba_elf_section_at(first, i);
        if (abba_section_is_loaded(section) &&
            !are_equal_but_for(section, first_folder, abba_elf_section_at(second, i), second_folder))
            return false;
    }
    return true;
}

enum { PIECE = 16 };

/* Filling repeats one byte, or one instruction that does nothing. */
static bool is_filling(const guint8 *piece) {
    enum { LONGEST_REPEATED = 11 };
    for (size_t period = 1; period <= LONGEST_REPEATED; period++)
        if (memcmp(piece, piece + period, PIECE - period) == 0)
            return true;
    return false;
}

/* This needs no symbols, which a link may leave out. Code that stayed is the same piece for piece, but for a few
 * addresses, and code that moved hardly ever is. */
bool abba_elf_code_moved(const abba_elf *first, const abba_elf *second) {
    const abba_section *before = abba_elf_section(first, ".text");
    const abba_section *after = abba_elf_section(second, ".text");
    if (!before || !after)
        return false;
    size_t pieces = 0;
    size_t stayed = 0;
    for (size_t at = 0; at + PIECE <= before->size; at += PIECE) {
        const guint8 *piece = before->bytes + at;
        if (is_filling(piece))
            continue;
        size_t there = before->header.sh_addr + at - after->header.sh_addr;
        pieces++;
        stayed += there < after->size && holds_at(after, there, (const char *)piece, PIECE);
    }
    return 4 * stayed < pieces;
}
