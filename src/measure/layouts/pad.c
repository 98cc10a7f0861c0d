#include "measure/layouts/pad.h"

enum { X86_TRAP = 0xcc };

/* Keeps a section from --gc-sections. Older C libraries lack the name SHF_GNU_RETAIN. */
enum { RETAINED = 1 << 21 };

typedef struct {
    GByteArray *file;
    GArray *headers;
    GString *names;
} object_file;

static void align_end(GByteArray *file) {
    static const guint8 zeros[8];
    g_byte_array_append(file, zeros, -file->len % sizeof zeros);
}

static void add_section(const object_file *object, const char *name, Elf64_Shdr header, const void *bytes) {
    align_end(object->file);
    header.sh_name = (Elf64_Word)object->names->len;
    header.sh_offset = object->file->len;
    g_string_append_len(object->names, name, (gssize)strlen(name) + 1);
    g_byte_array_append(object->file, bytes, (guint)header.sh_size);
    g_array_append_val(object->headers, header);
}

static void add_filling(const object_file *object, const char *name, size_t size) {
    g_autofree char *filling = g_strnfill(size, (char)X86_TRAP);
    add_section(object, name,
                (Elf64_Shdr){.sh_type = SHT_PROGBITS,
                             .sh_flags = SHF_ALLOC | SHF_EXECINSTR | RETAINED,
                             .sh_size = size,
                             .sh_addralign = ABBA_PAD_ALIGNMENT},
                filling);
}

/* Without these notes the linker would make the stack executable, and drop protections that every object must claim. */
static void add_notes(const object_file *object, const abba_elf *program) {
    add_section(object, ".note.GNU-stack", (Elf64_Shdr){.sh_type = SHT_PROGBITS, .sh_addralign = 1}, "");
    const abba_section *properties = abba_elf_section(program, ".note.gnu.property");
    if (properties)
        add_section(
            object, properties->name,
            (Elf64_Shdr){.sh_type = SHT_NOTE, .sh_flags = SHF_ALLOC, .sh_size = properties->size, .sh_addralign = 8},
            properties->bytes);
}

/* The table of symbols is empty. The names of the sections come last, and serve as its strings too. */
static void add_tables(const object_file *object) {
    add_section(object, ".symtab",
                (Elf64_Shdr){.sh_type = SHT_SYMTAB,
                             .sh_size = sizeof(Elf64_Sym),
                             .sh_link = object->headers->len + 1,
                             .sh_info = 1,
                             .sh_addralign = 8,
                             .sh_entsize = sizeof(Elf64_Sym)},
                &(Elf64_Sym){0});
    static const char own_name[] = ".strtab";
    g_autoptr(GString) all = g_string_new_len(object->names->str, (gssize)object->names->len);
    g_string_append_len(all, own_name, sizeof own_name);
    add_section(object, own_name, (Elf64_Shdr){.sh_type = SHT_STRTAB, .sh_size = all->len, .sh_addralign = 1},
                all->str);
}

/* Linkers gather each of these groups apart, and the first of them differs from linker to linker. */
static void add_front_filling(const object_file *object, abba_placement placement) {
    /* Piece 2 is the compiler's start-up code. With its place, `main` moves apart from the user's first three files. */
    size_t size = abba_pad_size(placement, 2);
    add_filling(object, ".text.unlikely", abba_front_pad_size(placement));
    add_filling(object, ".text.startup", size);
    add_filling(object, ".text.hot", size);
}

bool abba_write_pad(const char *path, const abba_elf *program, abba_placement placement, size_t piece) {
    g_autoptr(GByteArray) file = g_byte_array_set_size(g_byte_array_new(), sizeof(Elf64_Ehdr));
    g_autoptr(GArray) headers = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Elf64_Shdr)), 1);
    g_autoptr(GString) names = g_string_new_len("", 1);
    object_file object = {file, headers, names};

    if (piece == 0)
        add_front_filling(&object, placement);
    add_filling(&object, ".text", abba_pad_size(placement, piece));
    add_notes(&object, program);
    add_tables(&object);

    align_end(file);
    Elf64_Ehdr header = {.e_type = ET_REL,
                         .e_machine = program->header.e_machine,
                         .e_version = EV_CURRENT,
                         .e_shoff = file->len,
                         .e_flags = program->header.e_flags,
                         .e_ehsize = sizeof header,
                         .e_shentsize = sizeof(Elf64_Shdr),
                         .e_shnum = (Elf64_Half)headers->len,
                         .e_shstrndx = (Elf64_Half)(headers->len - 1)};
    memcpy(header.e_ident, program->header.e_ident, EI_OSABI);
    header.e_ident[EI_OSABI] = ELFOSABI_GNU;
    memcpy(file->data, &header, sizeof header);
    g_byte_array_append(file, (const guint8 *)headers->data, headers->len * sizeof(Elf64_Shdr));
    return g_file_set_contents(path, (const char *)file->data, file->len, NULL);
}
