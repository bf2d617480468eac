/* What the toy says, over its picture and on standard error. */
#ifndef TARN_TOY_CAPTIONS_H
#define TARN_TOY_CAPTIONS_H

#include "toy/state.h"

/* A notice fades after a while. An error stays until it is put right or dismissed. */
void toy_say(struct toy *toy, const char *format, ...) PRINTF_LIKE(2, 3);
void toy_show_error(struct toy *toy, const problem *why);

/* Whether the scene may change. If not, it says why. */
bool toy_may_change(struct toy *toy);

#endif
