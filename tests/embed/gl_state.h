/* Leftover states that a host may have, and a record of all the state that can be asked for. */
#ifndef TARN_TESTS_GL_STATE_H
#define TARN_TESTS_GL_STATE_H

#include "support/fixture.h"

typedef struct leftover {
    const char *name;
    int desktop, es;         /* the least version that has it; 99 for none */
    void (*set)(bool dirty); /* false restores the default */
} leftover;

extern const leftover LEFTOVERS[];
extern const int LEFTOVER_COUNT;

/* Makes the objects that the leftovers bind, until the test ends. */
void leftovers_prepare(void);

bool context_has(int desktop, int es);

typedef struct state_record {
    int count;
    struct {
        GLenum name;
        int index;
        GLfloat values[4];
    } entries[1024];
} state_record;

void state_take(state_record *record);

/* Fails the test, and names the first state that differs. */
void state_require_same(const state_record *before, const char *during);

#endif
