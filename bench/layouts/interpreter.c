/* A stack machine with a table of globals, and three programs for it. bench_layouts.py makes its commits by putting
 * unused functions where a comment says "gap". */
#include <stdio.h>
#include <string.h>

#ifndef PLANTED
#define PLANTED 0
#endif

#define APART __attribute__((noinline))

enum { PUSH, LOAD, STORE, ADD, MULTIPLY, MODULO, LESS, JUMP_IF, GET, SET, CALL, RETURN, DUPLICATE, HALT };
enum { SLOTS = 1024, DEPTH = 64 };

static long keys[SLOTS], values[SLOTS];

/* gap */
APART static long *slot_of(long key) {
    size_t slot = (size_t)key * 2654435761U % SLOTS;
    while (keys[slot] && keys[slot] != key + 1)
        slot = (slot + 1) % SLOTS;
    keys[slot] = key + 1;
    return &values[slot];
}

/* gap */
APART static long modulo(long left, long right) {
    long rest = (int)left % (int)right;
    return rest < 0 ? rest + right : rest;
}

/* gap */
APART static long run(const int *code, long rounds) {
    long stack[DEPTH] = {0};
    long locals[] = {0, rounds, 1};
    const int *callers[DEPTH] = {code};
    long *top = stack;
    size_t depth = 0;
    for (const int *at = code;;) {
        switch (*at++) {
        case PUSH:
            *++top = *at++;
            break;
        case LOAD:
            *++top = locals[*at++];
            break;
        case STORE:
            locals[*at++] = *top--;
            break;
        case ADD:
            top--;
            top[0] += top[1];
            break;
        case MULTIPLY:
            top--;
            top[0] *= top[1];
            break;
        case MODULO:
            top--;
            top[0] = modulo(top[0], top[1]);
            break;
        case LESS:
            top--;
            top[0] = top[0] < top[1];
            break;
        case JUMP_IF:
            at = *top-- ? code + *at : at + 1;
            break;
        case GET:
            *top = *slot_of(*top);
            break;
        case SET:
            *slot_of(top[0]) = top[-1];
            top -= 2;
            break;
        case CALL:
            callers[depth++] = at + 1;
            at = code + *at;
            break;
        case RETURN:
            at = callers[--depth];
            break;
        case DUPLICATE:
            top[1] = top[0];
            top++;
            break;
        default:
            return locals[2];
        }
    }
}

/* Local 0 counts up to local 1, and local 2 holds the result. */
#define REPEAT LOAD, 0, PUSH, 1, ADD, DUPLICATE, STORE, 0, LOAD, 1, LESS, JUMP_IF, 0, HALT

static const int ARITHMETIC[] = {LOAD, 2, PUSH, 31, MULTIPLY, LOAD, 0, ADD, PUSH, 65521, MODULO, STORE, 2, REPEAT};
static const int TABLES[] = {LOAD,  0, PUSH, 61, MODULO, GET, PUSH,   1,   ADD,   DUPLICATE,
                             STORE, 2, LOAD, 0,  PUSH,   59,  MODULO, SET, REPEAT};
static const int CALLS[] = {LOAD, 2, CALL, 22, CALL, 22, STORE, 2, REPEAT, PUSH, 3, ADD, RETURN};

/* gap */
int main(int argc, char **argv) {
    /* Where work is planted, each program makes 5 % more rounds. */
    long rounds = PLANTED ? 210000 : 200000;
    const char *name = argc > 1 ? argv[1] : "";
    if (strcmp(name, "tables") == 0)
        printf("%ld\n", run(TABLES, rounds));
    else
        printf("%ld\n", run(strcmp(name, "calls") == 0 ? CALLS : ARITHMETIC, rounds));
    return 0;
}
